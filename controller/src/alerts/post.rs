//! Sends one message to one webhook.

use benchfleet_proto::names::one_line;

use crate::limits;
use crate::model::{AlertEvent, AlertMessage, WebhookFormat};
use crate::store::webhooks::WebhookRow;

/// At four bytes each, these fit the 4,096 above which ntfy makes an attachment of a message.
const NTFY_CHARS: usize = 1_000;

/// The error says why it did not arrive, and never holds the URL.
pub(crate) async fn post(webhook: WebhookRow, message: AlertMessage) -> Result<(), String> {
    let sent = tokio::task::spawn_blocking(move || send(&webhook, &message)).await;
    match sent.map_err(|error| error.to_string())? {
        Ok(status) if status.is_success() => Ok(()),
        Ok(status) => Err(format!("it answered {status}")),
        Err(ureq::Error::BadUri(_)) => Err("its URL can't be used".to_owned()),
        Err(error) => Err(format!("it can't be reached ({error})")),
    }
}

fn send(webhook: &WebhookRow, message: &AlertMessage) -> Result<ureq::http::StatusCode, ureq::Error> {
    // A redirect is not followed: a message goes only where its owner said.
    let config = ureq::post(&webhook.url).config().max_redirects(0).http_status_as_error(false);
    let request = config.timeout_global(Some(limits::WEBHOOK_DEADLINE)).build();
    let response = match webhook.format {
        WebhookFormat::Json => request.send_json(message)?,
        WebhookFormat::Ntfy => {
            let (tag, priority) = match message.event {
                AlertEvent::Alert => ("warning", "high"),
                AlertEvent::Recovery | AlertEvent::Test => ("white_check_mark", "default"),
            };
            // In the query and not in headers, where users' text would not stay text.
            let title = one_line(&message.title, NTFY_CHARS);
            let request = request.query_pairs([("title", title.as_str()), ("tags", tag), ("priority", priority)]);
            request.send(one_line(&message.text, NTFY_CHARS))?
        }
    };
    Ok(response.status())
}
