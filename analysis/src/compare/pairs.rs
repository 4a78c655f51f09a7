//! Tests between machines, each as a grid: the machine that ran it down the side, and its peer across.

use std::collections::{BTreeMap, BTreeSet};

use crate::{Column, Evidence, Figure, Named, Point};

const MOST_PEERS: usize = 32;
const MOST_ROWS: usize = 128;

#[derive(Debug, Clone, PartialEq)]
pub struct PairMatrix {
    pub column: Column,
    pub peers: Vec<String>,
    /// Each has the latest result for each peer.
    pub rows: Vec<(Named, Vec<Option<Figure>>)>,
    /// How many more peers did not fit.
    pub left_out: usize,
}

/// The latest point of each pair, by the names of the machine and of the peer.
type Latest<'a> = BTreeMap<(&'a str, &'a str), (&'a Named, &'a Point)>;

impl Evidence {
    /// One for each test that differs in more than its peer. The one with the most pairs comes first.
    pub fn pair_matrices(&self) -> Vec<PairMatrix> {
        let mut by_test: BTreeMap<String, (Column, Latest)> = BTreeMap::new();
        for record in self.records() {
            let Some(machine) = &record.setup.machine else { continue };
            for point in record.histories.iter().filter_map(|history| history.points.last()) {
                let Some(peer) = point.measure.test.text("peer") else { continue };
                let test = point.measure.test.without("peer");
                let column = || Column { key: test.key(), title: test.title(), ..point.measure.column.clone() };
                let (_, latest) = by_test.entry(test.key()).or_insert_with(|| (column(), Latest::new()));
                let known = latest.entry((&machine.name, peer)).or_insert((machine, point));
                if point.at > known.1.at {
                    *known = (machine, point);
                }
            }
        }
        let mut tests: Vec<(Column, Latest)> = by_test.into_values().rev().collect();
        tests.sort_by_key(|(_, latest)| std::cmp::Reverse(latest.len()));
        tests.into_iter().take(super::MOST_COLUMNS).map(|(column, latest)| matrix(column, &latest)).collect()
    }
}

fn matrix(column: Column, latest: &Latest) -> PairMatrix {
    let all_peers: BTreeSet<&str> = latest.keys().map(|(_, peer)| *peer).collect();
    let peers: Vec<&str> = all_peers.iter().copied().take(MOST_PEERS).collect();
    let mut machines: Vec<&Named> = latest.values().map(|(machine, _)| *machine).collect();
    machines.dedup_by_key(|machine| &machine.name);
    let row = |machine: &Named| {
        let figure =
            |peer: &&str| latest.get(&(machine.name.as_str(), *peer)).map(|(_, point)| Figure::of_point(point));
        (machine.clone(), peers.iter().map(figure).collect())
    };
    PairMatrix {
        column,
        rows: machines.into_iter().take(MOST_ROWS).map(row).collect(),
        left_out: all_peers.len() - peers.len(),
        peers: peers.into_iter().map(str::to_owned).collect(),
    }
}
