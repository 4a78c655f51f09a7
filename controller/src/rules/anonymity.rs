//! Takes machines' names out of results that are to be published.

use std::collections::HashMap;

use benchfleet_proto::measurement::Scalar;
use benchfleet_proto::result::TestResult;

/// A machine has one number throughout, whether it ran a test or was the peer in one.
pub(crate) fn number_the_machines(results: &mut [TestResult]) {
    let mut numbers = HashMap::new();
    let mut alias_of = |name: &str| {
        let next = numbers.len() + 1;
        format!("machine {}", numbers.entry(name.to_owned()).or_insert(next))
    };
    for result in results {
        result.machine = result.machine.as_deref().map(&mut alias_of);
        let Some(peer) = result.test.text("peer").map(str::to_owned) else { continue };
        let alias = alias_of(&peer);
        for warning in &mut result.measurement.warnings {
            for text in [&mut warning.message].into_iter().chain(&mut warning.remedy) {
                *text = renamed(text, &peer, &alias);
            }
        }
        result.test.parameters.insert("peer".to_owned(), Scalar::Text(alias));
    }
}

/// The name counts only where it is no part of a longer word.
fn renamed(text: &str, name: &str, alias: &str) -> String {
    let (mut renamed, mut copied) = (String::new(), 0);
    for (start, _) in text.match_indices(name) {
        let end = start + name.len();
        if !text[..start].ends_with(char::is_alphanumeric) && !text[end..].starts_with(char::is_alphanumeric) {
            renamed.push_str(&text[copied..start]);
            renamed.push_str(alias);
            copied = end;
        }
    }
    renamed + &text[copied..]
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_peer_gets_its_machines_number_in_the_test_and_in_warnings() {
        let result = |machine, peer| {
            let warning = json!({"code": "other", "message": format!("Frames vanish on the way to {peer}.")});
            json!({"id": uuid::Uuid::nil(), "machine": machine, "test": {"kind": "mtu", "peer": peer}, "status": "ok",
                "source": "benchfleet", "warnings": [warning]})
        };
        let mut results: Vec<TestResult> =
            serde_json::from_value(json!([result("desk", "van"), result("van", "desk")])).unwrap();
        number_the_machines(&mut results);
        assert_eq!(
            (results[0].test.text("peer"), results[1].machine.as_deref()),
            (Some("machine 2"), Some("machine 2"))
        );
        assert_eq!(results[0].measurement.warnings[0].message, "Frames vanish on the way to machine 2.");
        assert!(!json!(results).to_string().contains("desk"));
    }
}
