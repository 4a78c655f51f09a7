//! The same drive on the same machine, over two interfaces.

use crate::evidence::group_by;
use crate::findings::Finding;
use crate::findings::pairing::pairs_across;
use crate::{Factor, Record};

const WEIGHT: f64 = 0.7;

pub(super) fn find(of_one_drive: &[&Record]) -> Vec<Finding> {
    let machines = group_by(of_one_drive.iter().copied(), |record| record.setup.identity(&Factor::Machine));
    let pairs = machines.iter().flat_map(|records| pairs_across(records, &Factor::Interface));
    pairs.map(|pair| pair.finding(WEIGHT, of_one_drive)).collect()
}
