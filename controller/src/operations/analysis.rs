//! Comparisons, findings and histories. Each includes every result that was stored before it was asked for.

use benchfleet_analysis::compare::{Comparison, Filter, Layout};
use benchfleet_analysis::findings::{Analysis, Finding, Kind};
use benchfleet_analysis::{Factor, Timeline};
use benchfleet_proto::names::parse_pair;
use benchfleet_proto::time::Timestamp;

use super::{drives, machines};
use crate::app::App;
use crate::limits;
use crate::model::{LayoutQuery, Page, SetupQuery, SubjectQuery, Window};
use crate::problem::{Problem, Result, listing};
use crate::rules::period;

/// Looks up the names in the queries.
pub(crate) async fn filter(app: &App, subject: &SubjectQuery, setup: &SetupQuery) -> Result<Filter> {
    let as_typed = [
        (Factor::Interface, &subject.interface),
        (Factor::Os, &setup.os),
        (Factor::Filesystem, &setup.filesystem),
        (Factor::Source, &setup.source),
    ];
    let mut values = Vec::new();
    for (factor, texts) in as_typed {
        values.extend(texts.iter().map(|text| (factor.clone(), text.trim().to_owned())));
    }
    if values.len() + subject.machine.len() + subject.drive.len() + setup.tag.len() + setup.test.len() > limits::FILTERS
    {
        return Err(Problem::Invalid(format!("there can be at most {} filters at once", limits::FILTERS)));
    }
    for tag in &setup.tag {
        let (key, value) = parse_pair(tag)?;
        values.push((Factor::Tag(key), value));
    }
    let mut db = app.store.read().await?;
    for name in &subject.machine {
        values.push((Factor::Machine, machines::find(&mut db, name).await?.id.to_string()));
    }
    for name in &subject.drive {
        values.push((Factor::Drive, drives::find(&mut db, name).await?.id.to_string()));
    }
    let (since, until) = period::read(subject.since.as_deref(), subject.until.as_deref(), Timestamp::now())?;
    Ok(Filter { values, tests: setup.test.clone(), since, until })
}

/// A misspelt filter would otherwise look like a clean bill of health.
fn check_values(analysis: &Analysis, filter: &Filter) -> Result<()> {
    let is_looked_up = |factor: &Factor| matches!(factor, Factor::Machine | Factor::Drive);
    for (factor, value) in filter.values.iter().filter(|(factor, _)| !is_looked_up(factor)) {
        let known = analysis.evidence().choices(&Filter::default(), factor, usize::MAX);
        if !known.iter().any(|choice| choice.label.name.eq_ignore_ascii_case(value)) {
            let (what, known) = (factor.words(), listing(known.into_iter().map(|choice| choice.label.name)));
            return Err(Problem::NotFound(format!("no result has {value:?} as its {what}; there are: {known}")));
        }
    }
    Ok(())
}

/// The most important first.
pub(crate) async fn findings(app: &App, filter: &Filter, kind: Option<Kind>, window: &Window) -> Result<Page<Finding>> {
    app.with_analysis(|analysis| {
        check_values(analysis, filter)?;
        let all = analysis.findings(filter).into_iter();
        Ok(window.page_of(all.filter(|finding| kind.is_none_or(|kind| finding.kind == kind)))?.map(Finding::clone))
    })
    .await?
}

/// `window` chooses its rows.
pub(crate) async fn comparison(app: &App, filter: &Filter, query: &LayoutQuery, window: &Window) -> Result<Comparison> {
    let factors = query.by.iter().flat_map(|names| names.split(',')).take(limits::FILTERS).map(Factor::of_setup);
    let layout = Layout {
        group_by: factors.collect::<Result<_, _>>()?,
        sort: query.sort.clone(),
        baseline: query.baseline.clone(),
        offset: window.cursor()?.unwrap_or(0),
        limit: window.size() as usize,
    };
    app.with_analysis(|analysis| {
        check_values(analysis, filter)?;
        Ok(analysis.evidence().compare(filter, &layout)?)
    })
    .await?
}

/// The most recently tested place first.
pub(crate) async fn histories(app: &App, filter: &Filter) -> Result<Vec<Timeline>> {
    app.with_analysis(|analysis| {
        check_values(analysis, filter)?;
        Ok(analysis.evidence().timelines(filter, limits::HISTORIES, limits::HISTORY_POINTS))
    })
    .await?
}
