//! Takes addresses and user names out of text that is to be published.

use std::net::{IpAddr, SocketAddr};

/// The folder after one of these is a user's name.
const HOMES: [&str; 3] = ["home", "users", "media"];

const PUNCTUATION: [char; 8] = ['(', ')', ',', '.', ';', ':', '"', '\''];

pub(crate) fn scrub(text: &mut String) {
    *text = text.split(' ').map(scrubbed).collect::<Vec<_>>().join(" ");
}

fn scrubbed(word: &str) -> String {
    let bare = word.trim_matches(PUNCTUATION);
    let value = bare.split_once('=').map_or(bare, |(_, value)| value);
    if is_address(value) {
        return word.replace(value, "[address]");
    }
    let mut is_user = false;
    let mut kept = String::new();
    for part in word.split_inclusive(['/', '\\']) {
        let name = part.trim_end_matches(['/', '\\']);
        kept.push_str(&if is_user { part.replacen(name, "[user]", 1) } else { part.to_owned() });
        is_user = name != part && HOMES.contains(&name.to_lowercase().as_str());
    }
    kept
}

/// That of a machine, a URL, or a share: `nas:/export`, `//nas/media` or `\\nas\media`.
fn is_address(word: &str) -> bool {
    let is_share = word.starts_with("//") || word.starts_with(r"\\");
    // One letter before the colon is a drive on Windows.
    let has_host = word.split_once(":/").is_some_and(|(host, _)| host.len() > 1);
    is_share || has_host || word.parse::<IpAddr>().is_ok() || word.parse::<SocketAddr>().is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_and_user_names_go_and_the_rest_stays() {
        let cases = [
            ("nas:/export on 10.0.0.7, or (//nas/media).", "[address] on [address], or ([address])."),
            (r"peer=[fe80::1]:5201 \\nas\media", "peer=[address] [address]"),
            (r"make -C /home/ann/src C:\Users\Bo\x", r"make -C /home/[user]/src C:\Users\[user]\x"),
            ("8.0× at 505 MB/s, kernel 6.1.0, at home in C:/x", "8.0× at 505 MB/s, kernel 6.1.0, at home in C:/x"),
        ];
        for (text, expected) in cases {
            let mut text = text.to_owned();
            scrub(&mut text);
            assert_eq!(text, expected);
        }
    }
}
