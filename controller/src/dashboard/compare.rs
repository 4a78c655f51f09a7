//! The comparison page. Its address holds the filters, the grouping, the baseline and the scale.

use benchfleet_analysis::compare::{self, Filter, Layout};
use benchfleet_analysis::{Evidence, Factor};
use benchfleet_web::Scale;
use benchfleet_web::pages::{CompareControls, ComparePage, Figures, FilterMenu};
use benchfleet_web::parts::{Choice, Comparison, Pager};

use super::address::{AFTER, Address};
use super::filters::{self, MENUS};
use super::reply::{Reply, Visit};
use super::views::figures;
use crate::problem::Result;

pub(super) const ROWS: usize = 25;

/// A menu offers the commonest values. Any other can be reached from its own page, or by search.
const MENU_CHOICES: usize = 40;

const VIEWS: [(&str, &str); 3] =
    [("", "Table"), ("interfaces", "Drives × interfaces"), ("machines", "Drives × machines")];
const SCALES: [(&str, &str); 2] = [("", "Linear"), ("log", "Log")];

/// The keys of the address that the filter form has fields for, and so need not carry along.
const IN_THE_FORM: [&str; 4] = ["since", "until", "group", AFTER];

pub(super) async fn show(visit: Visit, address: Address) -> Reply {
    let page = visit.app.with_analysis(|analysis| page(analysis.evidence(), &address)).await??;
    visit.show(&page)
}

pub(super) fn layout_in(address: &Address) -> Result<Layout> {
    address.allow(&[&filters::KEYS[..], &["group", "sort", "baseline", "scale", "view", AFTER]].concat())?;
    Ok(Layout {
        group_by: address.all("group").iter().map(|name| Factor::of_setup(name)).collect::<Result<_, _>>()?,
        sort: address.get("sort").map(str::to_owned),
        baseline: address.get("baseline").map(str::to_owned),
        offset: address.parse(AFTER)?.unwrap_or(0),
        limit: ROWS,
    })
}

pub(super) fn scale_in(address: &Address) -> Scale {
    if address.get("scale") == Some("log") { Scale::Log } else { Scale::Linear }
}

/// A baseline that a new filter has hidden is no reason to show nothing.
pub(super) fn compared(evidence: &Evidence, filter: &Filter, layout: &Layout) -> compare::Comparison {
    evidence.compare(filter, layout).unwrap_or_else(|_| {
        let mut found = evidence.compare(filter, &Layout { baseline: None, ..layout.clone() }).unwrap_or_default();
        found.notes.push("The baseline is none of these rows, so there are no ratios.".to_owned());
        found
    })
}

pub(super) fn pager(address: &Address, layout: &Layout, total_rows: usize) -> Pager {
    address.pager(Some(layout.offset.saturating_add(layout.limit)).filter(|next| *next < total_rows))
}

fn page(evidence: &Evidence, address: &Address) -> Result<ComparePage> {
    let (layout, filter) = (layout_in(address)?, filters::read(address)?);
    let views = address.switch("View", "view", &VIEWS)?;
    let found = compared(evidence, &filter, &layout);
    let (figures, total_rows) = match address.get("view") {
        None if found.rows.is_empty() => (Figures::None, 0),
        None => (Figures::Table(table(&found, address)), found.total_rows),
        Some(view) => {
            let across = if view == "machines" { Factor::Machine } else { Factor::Interface };
            let (matrices, drives) = figures::matrices(evidence, &filter, &layout, &across);
            (if matrices.is_empty() { Figures::None } else { Figures::Matrices(matrices) }, drives)
        }
    };
    Ok(ComparePage {
        controls: controls(evidence, &filter, &found, address),
        views,
        scales: address.switch("Scale", "scale", &SCALES)?,
        figures,
        total_rows: total_rows as u64,
        notes: notes(&found),
        pager: pager(address, &layout, total_rows),
        exports: super::exports::of_comparison(address),
    })
}

fn table(found: &compare::Comparison, address: &Address) -> Comparison {
    let mut table = figures::comparison(found, &[], scale_in(address));
    for (column, summary) in table.columns.iter_mut().zip(&found.columns) {
        column.sort_href = Some(address.with("sort", &summary.column.key).to_string());
        column.is_sorted_by = found.sort.as_ref() == Some(&summary.column.key);
    }
    for (row, found) in table.rows.iter_mut().zip(&found.rows) {
        row.baseline_href = Some(address.with("baseline", if row.is_baseline { "" } else { &found.key }).to_string());
    }
    table
}

pub(super) fn notes(found: &compare::Comparison) -> Vec<String> {
    let mut notes = found.notes.clone();
    if let Some(baseline) = &found.baseline {
        let names: Vec<&str> = baseline.labels.iter().flatten().map(|label| label.name.as_str()).collect();
        notes.push(format!("A ratio is the figure ÷ that of the baseline: {}.", names.join(" · ")));
    }
    if !found.other_columns.is_empty() {
        notes.push("More tests match than fit across.".to_owned());
    }
    notes
}

fn controls(evidence: &Evidence, filter: &Filter, found: &compare::Comparison, address: &Address) -> CompareControls {
    let mut menus: Vec<FilterMenu> = MENUS.iter().map(|(key, factor)| menu(evidence, filter, key, factor)).collect();
    let tests = found.columns.iter().map(|summary| &summary.column).chain(&found.other_columns).take(MENU_CHOICES);
    let tests = tests.map(|column| Choice::new(&column.key, &column.title, false));
    menus.push(FilterMenu::new("Test".to_owned(), "test", filter.tests.len(), tests));
    menus.retain(FilterMenu::offers_a_choice);

    let groups = address.all("group");
    let group = |(_, factor): &(&str, Factor)| {
        Choice::new(factor, figures::heading(factor), groups.contains(&factor.to_string()))
    };
    let kept = address.pairs().iter().filter(|(key, _)| !IN_THE_FORM.contains(&key.as_str()));
    CompareControls {
        active: filters::active(evidence, address),
        kept: kept.cloned().collect(),
        filters: menus,
        since: address.get("since").unwrap_or_default().to_owned(),
        until: address.get("until").unwrap_or_default().to_owned(),
        groups: MENUS.iter().map(group).collect(),
    }
}

/// Offers the values that the other filters leave, and that are not chosen yet.
fn menu(evidence: &Evidence, filter: &Filter, key: &'static str, factor: &Factor) -> FilterMenu {
    let (chosen, others): (Vec<_>, Vec<_>) = filter.values.iter().cloned().partition(|(known, _)| known == factor);
    let mut labels: Vec<compare::Label> = evidence
        .choices(&Filter { values: others, ..filter.clone() }, factor, MENU_CHOICES)
        .into_iter()
        .map(|choice| choice.label)
        .collect();
    labels.retain(|label| chosen.iter().all(|(_, value)| *value != label.value));
    labels.sort_by_cached_key(|label| label.name.to_lowercase());
    let choices = labels.iter().map(|label| Choice::new(&label.value, &label.name, false));
    FilterMenu::new(figures::heading(factor), key, chosen.len(), choices)
}
