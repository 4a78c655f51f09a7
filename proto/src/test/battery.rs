//! The `battery` test: how long a machine really runs with its charger pulled.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantNames};

use super::command::{check_words, read_command};
use super::kind::{lasting, within};
use super::{Description, Fault, Key, Kind, Needs, Spec, Subject, Takes, Test, TestSpec, Words};
use crate::names::one_line;
use crate::suite::{Fields, Mistake};
use crate::{limits, units};

pub(super) const KIND: Kind = Kind {
    name: "battery",
    summary: "How long the machine really runs on its battery, and whether its gauge tells the truth.",
    keys: &[
        Key::new("load", Takes::OneOf(Drain::VARIANTS), "idle"),
        Key::new("run", Takes::List, "a custom load, run again and again"),
        Key::new("floor", Takes::Count, "5 percent; 0 runs until the machine dies"),
        Key::new("interval", Takes::Duration, "10s, between samples"),
        Key::new("wait", Takes::Duration, "30m, for the charger to be pulled"),
        Key::new("timeout", Takes::Duration, "48h"),
    ],
    read,
    description: Description {
        subject: Subject::Batteries,
        ranked_by: &["load", "run", "floor"],
        usual: &[],
        variants: &["load", "run"],
        title,
        headlines: |_| &["runtime_seconds", "mean_watts", "energy_joules", "full_charge_runtime_seconds"],
        watched: |_| &[],
    },
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Display, EnumString, VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Drain {
    Idle,
    /// Every logical CPU is kept busy.
    Cpu,
    /// One CPU works in short bursts, as it does for a browser or an editor.
    Typical,
    Custom,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct BatterySpec {
    pub load: Drain,
    /// Set for a custom load, and only for that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub run: Option<Words>,
    /// In percent.
    pub floor: u32,
    #[serde(with = "units::seconds")]
    pub interval: Duration,
    #[serde(with = "units::seconds")]
    pub wait: Duration,
    #[serde(with = "units::seconds")]
    pub timeout: Duration,
}

impl Spec for BatterySpec {
    fn kind(&self) -> &'static Kind {
        &KIND
    }

    fn check(&self) -> Result<(), Fault> {
        if self.run.is_some() != (self.load == Drain::Custom) {
            return Err(Fault {
                key: "load",
                message: "load = \"custom\" and run go together; give both, or neither".into(),
            });
        }
        self.run.iter().try_for_each(|run| check_words("run", run))?;
        within("floor", self.floor, 0, 99)?;
        lasting("interval", self.interval, limits::SHORTEST_REPEAT, Duration::from_secs(600))?;
        lasting("wait", self.wait, Duration::ZERO, limits::LONGEST_TEST)?;
        lasting("timeout", self.timeout, self.interval, limits::LONGEST_TEST)
    }

    /// How long it takes is what the test is to find out.
    fn needs(&self) -> Needs {
        Needs::default()
    }
}

fn read(fields: &Fields) -> Result<TestSpec, Mistake> {
    let run = read_command(fields, "run")?;
    let floor = fields.read("floor", |text| {
        let percent = text.trim().trim_end_matches('%').trim().parse();
        percent.map_err(|_| crate::Invalid(format!("{text} won't do; write a whole number of percent, like 5")))
    });
    Ok(TestSpec::Battery(BatterySpec {
        load: fields.word("load")?.unwrap_or(if run.is_some() { Drain::Custom } else { Drain::Idle }),
        run,
        floor: floor?.unwrap_or(5),
        interval: fields.duration("interval")?.unwrap_or(Duration::from_secs(10)),
        wait: fields.duration("wait")?.unwrap_or(Duration::from_secs(30 * 60)),
        timeout: fields.duration("timeout")?.unwrap_or(Duration::from_secs(48 * 3600)),
    }))
}

fn title(test: &Test) -> String {
    let load = match (test.text("run"), test.text("load")) {
        (Some(run), _) => format!(", running {}", one_line(run, 60)),
        (None, Some("cpu")) => ", under CPU load".to_owned(),
        (None, Some("typical")) => ", in typical use".to_owned(),
        (None, Some("idle")) => ", idle".to_owned(),
        (None, Some("custom")) => ", under a custom load".to_owned(),
        (None, _) => String::new(),
    };
    match test.count("floor") {
        Some(floor @ 1..) => format!("battery to {floor}%{load}"),
        _ => format!("battery until empty{load}"),
    }
}
