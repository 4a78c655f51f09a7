//! Numbers as people and localised programs write them.

use std::borrow::Cow;

use regex::regex;

use crate::text;

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumString, strum::Display, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum DecimalMark {
    Point,
    Comma,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Number {
    /// It has one reading, which may show what the writer's decimal mark is.
    Clear(f64, Option<DecimalMark>),
    /// Such as `1,372`.
    Ambiguous { mark: DecimalMark, as_fraction: f64, as_thousands: f64 },
}

impl Number {
    /// `None` for anything but a finite number with no sign.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let text = text::narrow(text.trim());
        if !text.starts_with(|first: char| first.is_ascii_digit() || first == '.' || first == ',') {
            return None;
        }
        let text = without_spaced_groups(&text);
        let Some(position) = text.rfind(['.', ',']) else {
            return Some(Self::Clear(finite(&text)?, None));
        };
        let (whole, fraction) = (&text[..position], &text[position + 1..]);
        let (mark, other) = match &text[position..=position] {
            "." => (DecimalMark::Point, DecimalMark::Comma),
            _ => (DecimalMark::Comma, DecimalMark::Point),
        };
        if whole.contains(mark.symbol()) {
            return Some(Self::Clear(finite(&ungrouped(&text, mark)?)?, Some(other)));
        }
        if whole.contains(other.symbol()) {
            return Some(Self::Clear(finite(&format!("{}.{fraction}", ungrouped(whole, other)?))?, Some(mark)));
        }
        let as_fraction = if mark == DecimalMark::Point { finite(&text)? } else { finite(&text.replace(',', "."))? };
        let could_group = (1..=3).contains(&whole.len()) && !whole.starts_with('0') && fraction.len() == 3;
        if could_group && fraction.bytes().all(|digit| digit.is_ascii_digit()) {
            return Some(Self::Ambiguous { mark, as_fraction, as_thousands: (as_fraction * 1000.0).round() });
        }
        Some(Self::Clear(as_fraction, Some(mark)))
    }

    /// `None` if it is ambiguous and the decimal mark is unknown.
    pub(crate) fn value(self, decimal: Option<DecimalMark>) -> Option<f64> {
        match self {
            Self::Clear(value, _) => Some(value),
            Self::Ambiguous { mark, as_fraction, .. } if decimal? == mark => Some(as_fraction),
            Self::Ambiguous { as_thousands, .. } => Some(as_thousands),
        }
    }
}

impl DecimalMark {
    fn symbol(self) -> char {
        match self {
            Self::Point => '.',
            Self::Comma => ',',
        }
    }
}

/// A number that a tool printed. None of them groups thousands, so a lone mark is the decimal mark.
pub(crate) fn printed(text: &str) -> Option<f64> {
    match Number::parse(text)? {
        Number::Clear(value, _) | Number::Ambiguous { as_fraction: value, .. } => Some(value),
    }
}

/// A count, which a spreadsheet may have written as `32.0` or `1,024`.
pub(crate) fn whole(text: &str) -> Option<u64> {
    match Number::parse(text)? {
        Number::Clear(value, _) => (value.fract() == 0.0).then_some(value as u64),
        Number::Ambiguous { as_thousands, .. } => Some(as_thousands as u64),
    }
}

fn finite(text: &str) -> Option<f64> {
    text.parse().ok().filter(|value: &f64| value.is_finite())
}

/// `1 234,5` and `1'234.5` can mean only one thing.
fn without_spaced_groups(text: &str) -> Cow<'_, str> {
    const SPACERS: [char; 3] = [' ', '\'', '’'];
    if text.contains(SPACERS) && regex!(r"^[0-9]{1,3}([ '’][0-9]{3})+([.,][0-9]+)?$").is_match(text) {
        return Cow::Owned(text.replace(SPACERS, ""));
    }
    Cow::Borrowed(text)
}

/// Groups of two before the last are India's way: `1,23,456`.
fn ungrouped(text: &str, separator: DecimalMark) -> Option<String> {
    let digits = text.replace(separator.symbol(), "");
    let well_grouped = regex!(r"^[0-9]{1,3}([.,][0-9]{2,3})*[.,][0-9]{3}$").is_match(text);
    (well_grouped && !digits.contains(['.', ','])).then_some(digits)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_clear_spelling_has_the_same_value() {
        for text in ["1234.5", "1234,5", "1,234.5", "1.234,5", "1 234,5", "1'234.5", "1.2345e3", "１２３４．５"] {
            assert_eq!(Number::parse(text).unwrap().value(None), Some(1234.5), "{text}");
        }
    }

    #[test]
    fn one_mark_before_three_digits_needs_more_to_go_by() {
        let number = Number::parse("1,372").unwrap();
        assert_eq!(number.value(None), None);
        assert_eq!(number.value(Some(DecimalMark::Point)), Some(1372.0));
        assert_eq!(number.value(Some(DecimalMark::Comma)), Some(1.372));
        assert_eq!(Number::parse("0,372").unwrap().value(None), Some(0.372));
    }

    #[test]
    fn what_is_no_measurement_is_no_number() {
        for text in ["", ".", "-1", "NaN", "inf", "1e999", "1.2.3", "12 34", "1,23.4", "1.2,3.4", "12.03.2020"] {
            assert_eq!(Number::parse(text), None, "{text}");
        }
    }
}
