//! The same drive over the same interface, on two machines. For a test with no drive, any two machines.

use crate::Factor;
use crate::findings::Finding;
use crate::findings::pair::findings_of;
use crate::findings::pairing::pairs_across;
use crate::findings::record::Record;
use crate::hash::group_by;

const WEIGHT: f64 = 0.7;

pub(super) fn find(of_one_drive: &[&Record]) -> Vec<Finding> {
    let interfaces = group_by(of_one_drive.iter().copied(), |record| record.setup.hash(&Factor::Interface));
    interfaces
        .iter()
        .flat_map(|records| findings_of(&pairs_across(records, &Factor::Machine), WEIGHT, of_one_drive))
        .collect()
}
