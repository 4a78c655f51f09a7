//! Interfaces: all of them side by side, and one with the drives that were tested over it.

use benchfleet_analysis::compare::{Filter, Layout};
use benchfleet_analysis::findings::Analysis;
use benchfleet_analysis::{Ceiling, Factor};
use benchfleet_proto::units::Unit;
use benchfleet_web::Scale;
use benchfleet_web::pages::{InterfacePage, InterfacesPage};

use super::address::{AFTER, Address};
use super::compare;
use super::reply::{Reply, Visit};
use super::views::excerpts::{self, Excerpts};
use super::views::figures;
use crate::problem::Problem;

pub(super) async fn list(visit: Visit, address: Address) -> Reply {
    address.allow(&[AFTER])?;
    let offset = address.parse(AFTER)?.unwrap_or(0);
    let layout = Layout { group_by: vec![Factor::Interface], offset, limit: compare::ROWS, ..Layout::default() };
    let compared = |analysis: &Analysis| compare::compared(analysis.evidence(), &Filter::default(), &layout);
    let found = visit.app.with_analysis(compared).await?;
    visit.show(&InterfacesPage {
        comparison: figures::comparison(&found, &[], Scale::Linear),
        pager: compare::pager(&address, &layout, found.total_rows),
    })
}

pub(super) async fn show(visit: Visit, address: Address) -> Reply {
    address.allow(&["name"])?;
    let name = address.get("name").ok_or(Problem::Invalid("the address lacks the interface's `name`".to_owned()))?;
    let filter = figures::only(Factor::Interface, name);
    let Excerpts { comparison, findings, .. } = excerpts::about(&visit.app, &filter, None).await?;
    let ceiling = visit.app.with_analysis(|analysis| analysis.evidence().ceiling(&filter)).await?;
    visit.show(&InterfacePage { name: name.to_owned(), ceiling: ceiling.as_ref().map(in_words), comparison, findings })
}

fn in_words(ceiling: &Ceiling) -> String {
    let [practical, hard] = [ceiling.practical, ceiling.hard].map(|rate| Unit::BytesPerSecond.show(rate));
    let link = if ceiling.fastest_of_its_kind { format!("The fastest {}", ceiling.link) } else { ceiling.link.clone() };
    format!("{link} carries about {practical} in practice, and never more than {hard}.")
}
