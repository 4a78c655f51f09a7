//! `serve`, and the start-up text that it shares with `up`.

use std::process::ExitCode;

use anyhow::Result;
use benchfleet_proto::program::{self, say};

use super::Context;
use crate::model::SignInLink;
use crate::operations::access;
use crate::server::{self, Options, Server};

pub(super) fn run(context: &Context, options: &Options) -> Result<ExitCode> {
    program::start_logs("info");
    tokio::runtime::Runtime::new()?.block_on(async {
        let stop = program::stop_requested()?;
        let server = Server::start(&context.data, options).await?;
        // A service's output goes to a log, which is no place for a sign-in link.
        say_where(context, &server, None);
        stop.await;
        server.stop().await;
        Ok(ExitCode::SUCCESS)
    })
}

pub(super) async fn announce(context: &Context, server: &Server) -> Result<()> {
    say_where(context, server, Some(access::sign_in_link(&server.app).await?));
    Ok(())
}

fn say_where(context: &Context, server: &Server, link: Option<SignInLink>) {
    let (url, dashboard) = (&server.contact.url, server.dashboard_address);
    say(format_args!("benchfleet is running, with its data in {}", context.data.path().display()));
    match &link {
        Some(link) => say(format_args!("  Sign in:        {url}{}", link.path)),
        None => say(format_args!("  Dashboard:      {url} (`benchfleet login` prints a sign-in link)")),
    }
    if dashboard.ip().is_loopback() {
        let port = dashboard.port();
        say(format_args!("  From elsewhere: run `ssh -L {port}:{dashboard} THIS-MACHINE` there and open the link,"));
        say(format_args!("                  or start with --listen 0.0.0.0:{port}"));
    } else {
        let address = server::addresses_of(dashboard).first().copied().unwrap_or(dashboard);
        say(format_args!("  From elsewhere: http://{address}{}", link.map(|link| link.path).unwrap_or_default()));
        say("                  This is plain HTTP: use it only on a network that you trust.");
    }
    say(format_args!("  Add a machine:  `benchfleet invite` (agents connect to {})\n", server.agent_address));
}
