//! A list of texts that is one parameter, such as a command's arguments.
//!
//! A result's parameters are flat, so the list is stored as one line, quoted as a shell would quote it.

use std::borrow::Cow;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Invalid;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Words(pub Vec<String>);

fn quoted(word: &str) -> Cow<'_, str> {
    let is_special = |letter: char| letter.is_whitespace() || "'\"\\#|&;<>$`*?()".contains(letter);
    if word.is_empty() || word.contains(is_special) {
        return Cow::Owned(format!("'{}'", word.replace('\'', r"'\''")));
    }
    Cow::Borrowed(word)
}

impl fmt::Display for Words {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(|word| quoted(word)).collect::<Vec<_>>().join(" "))
    }
}

impl From<Words> for String {
    fn from(words: Words) -> Self {
        words.to_string()
    }
}

impl TryFrom<String> for Words {
    type Error = Invalid;

    fn try_from(line: String) -> Result<Self, Invalid> {
        shlex::split(&line).map(Self).ok_or_else(|| Invalid::new("a quotation mark is not closed"))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn plain_words_read_as_they_would_be_typed() {
        assert_eq!(Words(vec!["make".into(), "-j5".into(), "CC=gcc".into()]).to_string(), "make -j5 CC=gcc");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_words_come_back_unchanged(words in prop::collection::vec(r#"[a-cé '"\\#$\n\t]{0,6}"#, 0..5)) {
            prop_assert_eq!(Words::try_from(Words(words.clone()).to_string()), Ok(Words(words)));
        }
    }
}
