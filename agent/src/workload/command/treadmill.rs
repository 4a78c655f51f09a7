//! A command as a load: it is started again whenever it ends.

use std::time::Duration;

use benchfleet_proto::test::Words;

use super::run::failed;
use super::tree::{Order, Tree};
use crate::workload::Context;
use crate::workload::ending::Ending;

/// Dropping it ends the command.
pub(in crate::workload) struct Treadmill {
    tree: Tree,
    order: Order,
    is_running: bool,
}

impl Treadmill {
    /// It starts nothing yet.
    pub(in crate::workload) fn new(command: &Words, context: &Context) -> Result<Self, Ending> {
        let arguments = context.premises.permits.command(&command.0).map_err(Ending::skipped)?;
        let tree = Tree::new(&context.premises.home).map_err(Ending::of_error)?;
        Ok(Self { tree, order: Order { arguments, ..Order::default() }, is_running: false })
    }

    /// Returns early when one run ends.
    pub(in crate::workload) fn run_for(&mut self, time: Duration) -> Result<(), Ending> {
        if !self.is_running {
            self.tree.start(&self.order).map_err(Ending::of_error)?;
        }
        let ended = self.tree.wait(time).map_err(Ending::of_error)?;
        self.is_running = ended.is_none();
        match ended.and_then(|usage| usage.failure) {
            Some(failure) => Err(failed(&self.order, &failure, &self.tree.take_output())),
            None => Ok(()),
        }
    }
}
