//! Interfaces: all of them side by side, and one with the drives that were tested over it.

use benchfleet_analysis::compare::Layout;
use benchfleet_analysis::{Ceiling, Factor, Filter};
use benchfleet_proto::test::Subject;
use benchfleet_proto::units::Unit;
use benchfleet_web::pages::{InterfacePage, InterfacesPage};
use tokio::task::block_in_place;

use super::address::{AFTER, Address};
use super::compare;
use super::filters::{self, METRIC};
use super::reply::{Reply, Visit};
use super::views::excerpts;
use super::views::figures::{self, Style};
use crate::operations::selection::Query;
use crate::problem::Problem;

pub(super) async fn list(visit: Visit, address: Address) -> Reply {
    address.allow(&[METRIC, AFTER])?;
    let offset = address.parse(AFTER)?.unwrap_or(0);
    let layout = Layout { group_by: vec![Factor::Interface], offset, limit: compare::ROWS, ..Layout::default() };
    let query = Query::from(Filter { subjects: vec![Subject::Drives], ..Filter::default() });
    let selection = query.select(&visit.app, address.get(METRIC)).await?;
    let found = block_in_place(|| compare::compared(&selection, &layout));
    visit.show(&InterfacesPage {
        metrics: filters::metric_menu(&visit.app, &address, &query.filter).await?,
        tables: figures::tables(&found, &Style::default()),
        pager: compare::pager(&address, &layout, found.total_rows),
    })
}

pub(super) async fn show(visit: Visit, address: Address) -> Reply {
    address.allow(&["name", METRIC])?;
    let name = address.get("name").ok_or(Problem::Invalid("the address lacks the interface's `name`".to_owned()))?;
    let query = Query::from(Filter::only(Factor::Interface, name));
    let selection = query.select(&visit.app, address.get(METRIC)).await?;
    let ceiling = selection.ceiling().map(in_words);
    let (tables, findings) = excerpts::top_of(&visit.app, selection, Some(&Factor::Interface), excerpts::ROWS).await?;
    visit.show(&InterfacePage {
        name: name.to_owned(),
        ceiling,
        metrics: filters::metric_menu(&visit.app, &address, &query.filter).await?,
        tables,
        findings,
    })
}

fn in_words(ceiling: &Ceiling) -> String {
    let [practical, hard] = [ceiling.practical, ceiling.hard].map(|rate| Unit::BytesPerSecond.show(rate));
    let link = if ceiling.fastest_of_its_kind { format!("The fastest {}", ceiling.link) } else { ceiling.link.clone() };
    format!("{link} carries about {practical} in practice, and never more than {hard}.")
}
