//! The network between the fleet's machines.

use askama::Template;

use crate::parts::{Matrix, MetricMenu};
use crate::{Page, Section};

#[derive(Template)]
#[template(path = "pages/network.html")]
pub struct NetworkPage {
    pub metrics: MetricMenu,
    /// One for each test, with machines down the side and their peers across.
    pub matrices: Vec<Matrix>,
}

impl Page for NetworkPage {
    const SECTION: Option<Section> = Some(Section::Network);

    fn title(&self) -> String {
        "Network".to_owned()
    }
}
