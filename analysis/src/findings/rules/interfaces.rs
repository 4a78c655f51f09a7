//! The same drive on the same machine, over two interfaces.

use crate::evidence::group_by;
use crate::findings::Finding;
use crate::findings::pair::findings_of;
use crate::findings::pairing::pairs_across;
use crate::{Factor, Record};

const WEIGHT: f64 = 0.7;

pub(super) fn find(of_one_drive: &[&Record]) -> Vec<Finding> {
    let machines = group_by(of_one_drive.iter().copied(), |record| record.setup.identity(&Factor::Machine));
    machines
        .iter()
        .flat_map(|records| findings_of(&pairs_across(records, &Factor::Interface), WEIGHT, of_one_drive))
        .collect()
}
