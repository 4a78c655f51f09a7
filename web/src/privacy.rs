//! Takes addresses, serial numbers and user names out of text that is to be published.

use std::net::{IpAddr, SocketAddr};

/// The folder after one of these is a user's name.
const HOMES: [&str; 3] = ["home", "users", "media"];

/// A name with one dot is a host's only with one of these endings, since `build.sh` is none.
const DOMAINS: [&str; 12] =
    ["local", "lan", "home", "internal", "localdomain", "corp", "box", "com", "net", "org", "edu", "io"];

const PUNCTUATION: [char; 8] = ['(', ')', ',', '.', ';', ':', '"', '\''];

/// Gives each secret a number, so that a reader can still tell two machines or two docks apart.
#[derive(Default)]
pub(crate) struct Redactor {
    secrets: Vec<String>,
}

impl Redactor {
    pub(crate) fn redact(&mut self, text: &str) -> String {
        text.split(' ').map(|word| self.redact_word(word)).collect::<Vec<_>>().join(" ")
    }

    fn redact_word(&mut self, word: &str) -> String {
        let bare = word.trim_matches(PUNCTUATION);
        let (key, value) = bare.split_once('=').unwrap_or(("", bare));
        if is_address(bare) {
            return self.replace(word, bare, "address");
        }
        if is_address(value) {
            return self.replace(word, value, "address");
        }
        let is_serial = key.to_lowercase().contains("serial") && !value.is_empty();
        match if is_serial { Some(value) } else { serial_of_enclosure(value) } {
            Some(serial) => self.replace(word, serial, "serial"),
            None => without_user_names(word),
        }
    }

    fn replace(&mut self, word: &str, secret: &str, kind: &str) -> String {
        let index = self.secrets.iter().position(|known| known == secret).unwrap_or(self.secrets.len());
        if index == self.secrets.len() {
            self.secrets.push(secret.to_owned());
        }
        word.replace(secret, &format!("[{kind} {}]", index + 1))
    }
}

fn without_user_names(word: &str) -> String {
    let mut is_user = false;
    let mut kept = String::new();
    for part in word.split_inclusive(['/', '\\']) {
        let name = part.trim_end_matches(['/', '\\']);
        kept.push_str(&if is_user { part.replacen(name, "[user]", 1) } else { part.to_owned() });
        is_user = name != part && HOMES.contains(&name.to_lowercase().as_str());
    }
    kept
}

/// That of a machine or a person, a URL, or a share: `nas:/export`, `//nas/media` or `\\nas\media`.
fn is_address(word: &str) -> bool {
    let is_share = word.starts_with("//") || word.starts_with(r"\\");
    // One letter before the colon is a drive on Windows.
    let has_host = word.split_once(":/").is_some_and(|(host, _)| host.len() > 1 && !host.contains('='));
    let has_user = word.split_once('@').is_some_and(|(user, host)| {
        !user.contains('=') && [user, host].iter().all(|name| name.starts_with(char::is_alphabetic))
    });
    let is_numeric = word.parse::<IpAddr>().is_ok() || word.parse::<SocketAddr>().is_ok();
    is_share || has_host || has_user || is_numeric || is_host_name(word)
}

fn is_host_name(word: &str) -> bool {
    let host = word.split_once(':').map_or(word, |(host, _port)| host).to_lowercase();
    let labels: Vec<&str> = host.split('.').collect();
    let is_label = |label: &&str| !label.is_empty() && label.chars().all(|c| c.is_alphanumeric() || c == '-');
    let is_domain = match labels[..] {
        [_, ending] => DOMAINS.contains(&ending),
        [first, _, .., ending] => first.starts_with(char::is_alphabetic) && ending.chars().all(char::is_alphabetic),
        _ => false,
    };
    is_domain && labels.iter().all(is_label)
}

/// A dock with no name goes by its USB vendor, product and serial number: `174c:55aa:123456`.
fn serial_of_enclosure(word: &str) -> Option<&str> {
    let is_id = |id: &str| id.len() == 4 && id.chars().all(|digit| digit.is_ascii_hexdigit());
    let (vendor, rest) = word.split_once(':')?;
    let (product, serial) = rest.split_once(':')?;
    (is_id(vendor) && is_id(product)).then_some(serial)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_serial_numbers_and_user_names_go() {
        let cases = [
            ("nas:/export on 10.0.0.7, or (//nas/media).", "[address 1] on [address 2], or ([address 3])."),
            (r"peer=[fe80::1]:5201 \\nas\media", "peer=[address 1] [address 2]"),
            ("Anns-Mac.local, db.example.de:22, Anns-Mac.local", "[address 1], [address 2], [address 1]"),
            ("ssh ann@attic http://nas/?key=1", "ssh [address 1] [address 2]"),
            ("in 174c:55aa:S1234, serial=S99", "in 174c:55aa:[serial 1], serial=[serial 2]"),
            (r"make -C /home/ann/src C:\Users\Bo\x", r"make -C /home/[user]/src C:\Users\[user]\x"),
        ];
        for (text, expected) in cases {
            assert_eq!(Redactor::default().redact(text), expected);
        }
    }

    #[test]
    fn figures_versions_and_file_names_stay() {
        let text = "8.0× at 505 MB/s, kernel 6.1.0-13.el9.x, at home in C:/x, build.sh, M.2, i5 @ 3.10GHz, 174c:55aa";
        assert_eq!(Redactor::default().redact(text), text);
    }
}
