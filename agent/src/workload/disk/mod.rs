//! The `disk` test: prepare a file, warm up, time the repeats, and sum them up.

mod meter;
mod metrics;
mod passes;
mod record;
mod site;
mod timeline;
mod warnings;

use std::io::ErrorKind;
use std::sync::Arc;

use benchfleet_proto::measurement::Measurement;
use benchfleet_proto::test::disk::{Cache, DiskSpec};

pub(super) use site::Site;

use super::Context;
use super::ending::Ending;
use super::engine::{self, EngineName};
use super::load::{Crew, Load, Renewal, Round, Trouble};
use super::system;
use meter::Meter;
use record::Record;
use site::TestFile;

pub(super) fn run(spec: &DiskSpec, site: &mut Site, context: &Context) -> Measurement {
    let mut record = Record::new(spec);
    let outcome = measure(spec, site, context, &mut record);
    let mut measurement = record.measurement(context.conditions);
    if let Err(ending) = outcome {
        // The file may be damaged, or on a drive that is gone.
        site.discard_file();
        measurement.status = ending.status;
        measurement.reason = Some(ending.reason);
    }
    measurement
}

fn measure(spec: &DiskSpec, site: &mut Site, context: &Context, record: &mut Record) -> Result<(), Ending> {
    Ending::if_stopped(context.stop)?;
    ensure_memory(spec, context)?;
    let mut meter = Meter::new(spec, context.observer);
    let file = site.prepare(spec, context.stop, &mut meter, &mut record.bytes_written)?;
    record.file = Some(file.facts);
    let (engine, mut crew) = start_crew(spec, &file, context)?;
    record.engine = Some(engine);
    context.observer.ready();

    if !spec.warmup.is_zero() {
        let (tally, outcome) = crew.run(Round::lasting(spec.warmup), &mut |tick| meter.running("warming up", tick));
        record.count_writes(&tally);
        outcome.map_err(|trouble| explain(trouble, spec, &file, context))?;
    }
    for repeat in 1..=spec.repeat {
        time_repeat(spec, &mut crew, &file, context, &mut meter, record)?;
        if repeat < spec.repeat {
            context.observer.checkpoint(&record.measurement(context.conditions));
        }
    }
    Ok(())
}

/// Buffers can't be paged out, so too many would have the system end other programs.
fn ensure_memory(spec: &DiskSpec, context: &Context) -> Result<(), Ending> {
    match context.conditions.machine.memory_bytes {
        Some(memory) if spec.buffer_memory().0 > memory.0 / 2 => Err(Ending::failed(format!(
            "block × queue_depth × threads needs {}, over half of this machine's {memory} of memory; lower one of them",
            spec.buffer_memory()
        ))),
        _ => Ok(()),
    }
}

fn time_repeat(
    spec: &DiskSpec,
    crew: &mut Crew,
    file: &TestFile,
    context: &Context,
    meter: &mut Meter,
    record: &mut Record,
) -> Result<(), Ending> {
    let devices = context.conditions.volume.as_ref().map_or(&[][..], |volume| &volume.devices);
    let before = system::drive_traffic(&file.handle, devices);
    let (tally, outcome) = crew.run(Round::lasting(spec.duration), &mut |tick| {
        record.timeline.add(tick);
        meter.running("measuring", tick);
    });
    let after = system::drive_traffic(&file.handle, devices);
    record.count_writes(&tally);
    // A repeat that was cut short would weigh as much as a whole one, so it counts only if there is no other.
    if outcome.is_ok() || !record.has_repeats() {
        record.add_repeat(&tally, after.zip(before).and_then(|(after, before)| after.since(before)));
    }
    outcome.map_err(|trouble| explain(trouble, spec, file, context))
}

/// Starts the threads on the first engine that works here.
fn start_crew(spec: &DiskSpec, file: &TestFile, context: &Context) -> Result<(EngineName, Crew), Ending> {
    let cache = file.facts.cache;
    let mut refusals = Vec::new();
    for name in engine::candidates(spec.engine, cache) {
        let handle = Arc::clone(&file.handle);
        let load = load_of(spec, file, name);
        match Crew::start(load, context.stop, move |buffers| engine::open(name, &handle, cache, buffers)) {
            Ok(crew) => return Ok((name, crew)),
            Err(Trouble::Io(error)) => refusals.push(format!("the {name} engine is not available here: {error}")),
            Err(trouble) => return Err(explain(trouble, spec, file, context)),
        }
    }
    let fix = match spec.engine {
        EngineName::Auto | EngineName::Threads => "lower block, queue_depth or threads",
        _ => "use engine = \"auto\"",
    };
    Err(Ending::failed(format!("{}; {fix}", refusals.join("; "))))
}

fn load_of(spec: &DiskSpec, file: &TestFile, engine: EngineName) -> Load {
    let (threads_per_stream, depth_per_thread) = match (engine, file.facts.cache) {
        (EngineName::Threads, _) => (spec.queue_depth, 1),
        // Through the cache, AIO finishes each request before it takes the next: a deeper queue would be pretence.
        (EngineName::Aio, Cache::Warm) => (1, 1),
        _ => (1, spec.queue_depth),
    };
    Load {
        block: spec.block,
        blocks: file.facts.size.0 / spec.block.0,
        random: spec.pattern.is_random(),
        reads_in_100: spec.reads_in_100(),
        renewal: Renewal::for_timing(spec.block, spec.queue_depth * spec.threads),
        streams: spec.threads,
        threads_per_stream,
        depth_per_thread,
    }
}

fn explain(trouble: Trouble, spec: &DiskSpec, file: &TestFile, context: &Context) -> Ending {
    if trouble.is(ErrorKind::InvalidInput) {
        return Ending::failed(format!(
            "the target {} refused a block of {}; use a multiple of its sector size, such as \"4k\"",
            file.folder.display(),
            spec.block
        ));
    }
    Ending::of_trouble(trouble, &file.folder, context.stop)
}
