//! What the machine's owner lets a test do. Each refusal says how to allow it.

use std::path::PathBuf;

use benchfleet_proto::names::one_line;
use benchfleet_proto::test::Words;

use crate::config::{Config, Permission};

#[derive(Debug, Clone, Default)]
pub(crate) struct Permits {
    pub(crate) config: Config,
    pub(crate) config_file: PathBuf,
    /// The owner started the test by hand, and so allows all of it.
    pub(crate) by_owner: bool,
}

impl Permits {
    fn allows(&self, permission: Permission) -> bool {
        self.by_owner || self.config.allow.contains(&permission)
    }

    fn refusal(&self, what: &str, remedy: &str) -> String {
        format!("this machine's owner has not allowed {what}; to do so, {remedy} in {}", self.config_file.display())
    }

    /// For what would let a named command do other things than its owner meant.
    pub(crate) fn any_command(&self, what: &str) -> Result<(), String> {
        match self.allows(Permission::Commands) {
            true => Ok(()),
            false => Err(self.refusal(what, "join with --allow commands, or add \"commands\" to `allow`")),
        }
    }

    /// What to run for `asked`, which may be the name of one of the owner's commands.
    pub(crate) fn command(&self, asked: &[String]) -> Result<Vec<String>, String> {
        let mut named = self.config.commands.iter();
        match named.find(|(name, arguments)| asked == *arguments || asked == std::slice::from_ref(*name)) {
            Some((_, arguments)) => Ok(arguments.clone()),
            None if self.allows(Permission::Commands) => Ok(asked.to_vec()),
            None => {
                let command = format!("the command `{}`", one_line(&Words(asked.to_vec()).to_string(), 200));
                Err(self.refusal(&command, "join with --allow commands, or list it under [commands]"))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn permits(config: &str) -> Permits {
        Permits { config: toml::from_str(config).unwrap(), ..Permits::default() }
    }

    fn command(permits: &Permits, line: &str) -> Option<String> {
        let asked: Vec<String> = line.split(' ').map(str::to_owned).collect();
        Some(permits.command(&asked).ok()?.join(" "))
    }

    #[test]
    fn a_named_command_runs_only_exactly_as_its_owner_wrote_it() {
        let named = permits("[commands]\nbuild = ['make', '-j5']");
        assert_eq!(command(&named, "build").unwrap(), "make -j5");
        assert_eq!(command(&named, "make -j5").unwrap(), "make -j5");
        for other in ["make", "make -j5 install", "build install", "Build"] {
            assert_eq!(command(&named, other), None, "{other}");
        }
        assert!(named.any_command("another folder").is_err());
    }

    #[test]
    fn no_command_runs_unless_commands_are_allowed() {
        assert_eq!(command(&permits("allow = ['peers']"), "true"), None);
        assert_eq!(command(&permits("allow = ['commands']"), "true").unwrap(), "true");
    }
}
