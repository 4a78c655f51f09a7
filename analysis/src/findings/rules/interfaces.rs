//! The same drive on the same machine, over two interfaces.

use crate::Factor;
use crate::findings::Finding;
use crate::findings::pair::findings_of;
use crate::findings::pairing::pairs_across;
use crate::findings::record::Record;
use crate::hash::group_by;

const WEIGHT: f64 = 0.7;

pub(super) fn find(of_one_drive: &[&Record]) -> Vec<Finding> {
    let machines = group_by(of_one_drive.iter().copied(), |record| record.setup.hash(&Factor::Machine));
    machines
        .iter()
        .flat_map(|records| findings_of(&pairs_across(records, &Factor::Interface), WEIGHT, of_one_drive))
        .collect()
}
