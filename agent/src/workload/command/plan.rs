//! What a command test may run, and where: its owner's word on every step.

use std::path::PathBuf;
use std::time::Duration;

use benchfleet_proto::test::Words;
use benchfleet_proto::test::command::CommandSpec;

use super::tree::Order;
use crate::workload::Context;
use crate::workload::ending::Ending;

pub(super) struct Plan {
    pub(super) folder: PathBuf,
    pub(super) timeout: Duration,
    pub(super) setup: Option<Order>,
    pub(super) prepare: Option<Order>,
    pub(super) run: Order,
    pub(super) cleanup: Option<Order>,
}

impl Plan {
    pub(super) fn of(spec: &CommandSpec, context: &Context) -> Result<Self, Ending> {
        let permits = &context.premises.permits;
        if spec.folder.is_some() || spec.nice < 0 {
            permits.any_command("a folder of the test's choice, or a nice level below 0").map_err(Ending::skipped)?;
        }
        let order = |words: &Words| {
            let arguments = permits.command(&words.0).map_err(Ending::skipped)?;
            Ok(Order { arguments, ..Order::default() })
        };
        let step = |words: &Option<Words>| words.as_ref().map(order).transpose();
        Ok(Self {
            run: Order { nice: spec.nice, ..order(&spec.run)? },
            setup: step(&spec.setup)?.map(|order| Order { may_linger: true, ..order }),
            prepare: step(&spec.prepare)?,
            cleanup: step(&spec.cleanup)?,
            timeout: spec.timeout,
            folder: folder(spec, context)?,
        })
    }
}

fn folder(spec: &CommandSpec, context: &Context) -> Result<PathBuf, Ending> {
    let mut folder = context.conditions.target.as_ref().map_or_else(|| context.premises.home.clone(), PathBuf::from);
    folder.extend(&spec.folder);
    if !folder.is_dir() {
        return Err(Ending::failed(format!("there is no folder {} to work in; create it", folder.display())));
    }
    Ok(folder)
}
