//! What the analysis says about one thing, cut short for a page that links to the rest.

use benchfleet_analysis::compare::Filter;
use benchfleet_analysis::findings::Analysis;
use benchfleet_web::parts::{Comparison, Findings, History};

use super::{figures, findings};
use crate::app::App;
use crate::operations::glance;
use crate::problem::Result;

const FINDINGS: usize = 4;

pub(crate) struct Excerpts {
    pub(crate) comparison: Comparison,
    pub(crate) findings: Findings,
    pub(crate) histories: Vec<History>,
}

/// Histories are drawn only with a way to name their lines.
pub(crate) async fn about(app: &App, filter: &Filter, line_name: Option<figures::LineName>) -> Result<Excerpts> {
    let with_agents = glance::machines_with_agents(app).await?;
    let excerpts = |analysis: &Analysis| Excerpts {
        comparison: figures::excerpt(analysis.evidence(), filter),
        findings: findings::list(analysis.findings(filter).into_iter().take(FINDINGS), &with_agents),
        histories: line_name.map(|name| figures::histories(analysis.evidence(), filter, name)).unwrap_or_default(),
    };
    app.with_analysis(excerpts).await
}
