//! The network between the fleet's machines: a matrix of all pairs for each test.

use benchfleet_analysis::Figure;
use benchfleet_analysis::compare::PairMatrix;
use benchfleet_web::pages::NetworkPage;
use benchfleet_web::parts::{Cell, Link, Matrix};
use benchfleet_web::paths;

use super::address::Address;
use super::reply::{Reply, Visit};
use super::views::figures;

pub(super) async fn show(visit: Visit, address: Address) -> Reply {
    address.allow(&[])?;
    let found = visit.app.with_analysis(|analysis| analysis.evidence().pair_matrices()).await?;
    visit.show(&NetworkPage { matrices: found.into_iter().enumerate().map(matrix).collect() })
}

fn matrix((index, found): (usize, PairMatrix)) -> Matrix {
    let cell = |figure: Figure| Cell {
        value: figure.value,
        interval: figure.low.zip(figure.high),
        ratio: None,
        ceiling: None,
        unranked: None,
        results: 1,
        href: Some(paths::result(figure.result)),
    };
    let rows = found.rows.into_iter().map(|(machine, figures)| {
        (
            Link::machine(&machine.name, machine.id.parse().ok()),
            figures.into_iter().map(|each| each.map(cell)).collect(),
        )
    });
    Matrix {
        test: figures::column(&found.column),
        index,
        corner: "Machine ↓ Peer →",
        across: found.peers.into_iter().map(Link::plain).collect(),
        left_out: found.left_out,
        rows: rows.collect(),
    }
}
