//! Alerts, as a webhook on loopback hears of them.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use axum::http::{StatusCode, Uri};
use serde_json::Value;
use tokio::runtime::Runtime;

use crate::findings::import_days;
use crate::harness::*;

const FALL: [u32; 13] = [1000, 1010, 990, 1005, 995, 1000, 1010, 990, 1005, 995, 700, 705, 695];

/// A server that refuses its first requests, and keeps the rest.
struct Receiver {
    url: String,
    refusals_left: Arc<AtomicUsize>,
    taken: Arc<Mutex<Vec<(Uri, String)>>>,
    _runtime: Runtime,
}

impl Receiver {
    fn start(refusals: usize) -> Self {
        let runtime = Runtime::new().unwrap();
        let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
        let url = format!("http://{}/secret-topic", listener.local_addr().unwrap());
        let (refusals_left, taken) = (Arc::new(AtomicUsize::new(refusals)), Arc::new(Mutex::new(Vec::new())));
        let (left, kept) = (refusals_left.clone(), taken.clone());
        let app = axum::Router::new().fallback(async move |uri: Uri, body: String| {
            if left.fetch_update(Ordering::SeqCst, Ordering::SeqCst, |left| left.checked_sub(1)).is_ok() {
                return StatusCode::SERVICE_UNAVAILABLE;
            }
            kept.lock().unwrap().push((uri, body));
            StatusCode::OK
        });
        runtime.spawn(axum::serve(listener, app).into_future());
        Self { url, refusals_left, taken, _runtime: runtime }
    }

    fn for_fleet(fleet: &Fleet, refusals: usize) -> Self {
        let receiver = Self::start(refusals);
        fleet.json(&["webhook", "add", "hook", &receiver.url]);
        receiver
    }

    /// Waits for as many as are expected, each as "EVENT KIND".
    #[track_caller]
    fn hears(&self, expected: &[&str]) {
        await_that("messages", || self.taken.lock().unwrap().len() >= expected.len());
        let summary = |(_, body): &(Uri, String)| {
            let message: Value = serde_json::from_str(body).unwrap();
            format!("{} {}", text(&message["event"]), text(&message["alert"]["kind"]))
        };
        assert_eq!(self.taken.lock().unwrap().iter().map(summary).collect::<Vec<_>>(), expected);
    }
}

fn a_regression_is_told_once_through_refusals_and_a_crash_and_so_is_its_end(database: Database) {
    let mut fleet = Fleet::start(database);
    let receiver = Receiver::for_fleet(&fleet, usize::MAX);
    import_days(&fleet, 1, &FALL);
    await_that("a refusal", || fleet.get("/webhooks")[0]["problem"].is_string());
    fleet.restart();
    receiver.refusals_left.store(0, Ordering::SeqCst);
    receiver.hears(&["alert regression"]);

    import_days(&fleet, 14, &[1000, 1005, 995]);
    receiver.hears(&["alert regression", "recovery regression"]);
    assert_eq!((items(&fleet.json(&["alerts"])).len(), items(&fleet.json(&["alerts", "--all"])).len()), (0, 1));
}

fn a_failed_campaign_and_a_silent_machine_each_alert_and_recover(database: Database) {
    let fleet = Fleet::start(database);
    let receiver = Receiver::for_fleet(&fleet, 0);
    let mut agent = Agent::online(&fleet, "ada", &["--label", "alert_after=1s"]);
    fleet.json(&["campaign", "apply", &fleet.suite("nightly", "schedule = '0 3 1 1 *'", &[brief("read")])]);
    std::fs::remove_dir(&agent.target).unwrap();
    fleet.json(&["campaign", "run", "nightly"]);
    receiver.hears(&["alert failed_campaign"]);
    agent.folder("target");
    fleet.json(&["campaign", "run", "nightly"]);
    let campaign = ["alert failed_campaign", "recovery failed_campaign"];
    receiver.hears(&campaign);

    agent.kill();
    receiver.hears(&[&campaign[..], &["alert silent_machine"]].concat());
    agent.start();
    receiver.hears(&[campaign, ["alert silent_machine", "recovery silent_machine"]].concat());
}

on_both_databases!(
    a_regression_is_told_once_through_refusals_and_a_crash_and_so_is_its_end,
    a_failed_campaign_and_a_silent_machine_each_alert_and_recover,
);

#[test]
#[ignore = "needs Postgres"]
fn two_controllers_see_each_others_results_and_send_each_message_once() {
    let database = Database::postgres();
    let [east, west] = [Fleet::start(database.clone()), Fleet::start(database)];
    let receiver = Receiver::for_fleet(&east, 0);
    west.cli(&["check"]).succeeded();
    import_days(&east, 1, &FALL);
    west.cli(&["check"]).ended_with(1, "");
    receiver.hears(&["alert regression"]);
    import_days(&west, 14, &[1000, 1005, 995]);
    east.cli(&["check"]).succeeded();
    receiver.hears(&["alert regression", "recovery regression"]);
}

#[test]
fn a_test_says_whether_it_arrived_and_a_url_stays_secret() {
    let (fleet, receiver) = (Fleet::start(Database::Sqlite), Receiver::start(1));
    fleet.cli(&["webhook", "add", "phone", "ftp://127.0.0.1/x"]).ended_with(2, "https://HOST/PATH");
    fleet.json(&["webhook", "add", "Büro & co", &receiver.url, "--format", "ntfy"]);
    fleet.cli(&["webhook", "test", "Büro & co"]).ended_with(1, "503");
    fleet.cli(&["webhook", "test", "Büro & co"]).succeeded();

    let (uri, body) = receiver.taken.lock().unwrap()[0].clone();
    assert_says(&uri.to_string(), "/secret-topic?title=A%20test%20from%20benchfleet&tags=");
    assert_eq!(body, "The webhook Büro & co works.");
    assert!(!fleet.get("/webhooks").to_string().contains("secret-topic"));
    fleet.json(&["webhook", "remove", "Büro & co"]);
    fleet.cli(&["webhook", "test", "Büro & co"]).ended_with(2, "there are: none");
}
