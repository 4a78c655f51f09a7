//! Measurements on the wire.

use super::scalar::Value;
use super::word;
use crate::measurement::{Measurement, Metric, Scalar, Series, Warning, WarningCode};
use crate::{Invalid, wire};

impl From<Measurement> for wire::Measurement {
    fn from(measurement: Measurement) -> Self {
        Self {
            status: measurement.status.to_string(),
            reason: measurement.reason,
            metrics: measurement.metrics.into_iter().map(|(name, metric)| (name, metric.into())).collect(),
            series: measurement.series.into_iter().map(Into::into).collect(),
            warnings: measurement.warnings.into_iter().map(Into::into).collect(),
            details: measurement.details.into_iter().map(|(name, detail)| (name, detail.into())).collect(),
        }
    }
}

impl TryFrom<wire::Measurement> for Measurement {
    type Error = Invalid;

    fn try_from(message: wire::Measurement) -> Result<Self, Invalid> {
        let known_details = message.details.into_iter().filter_map(|(name, detail)| Some((name, detail.value?.into())));
        let measurement = Self {
            status: word("status", &message.status)?,
            reason: message.reason,
            metrics: message.metrics.into_iter().map(|(name, metric)| (name, metric.into())).collect(),
            series: message.series.into_iter().map(Series::try_from).collect::<Result<_, _>>()?,
            warnings: message.warnings.into_iter().map(Into::into).collect(),
            details: known_details.collect(),
        };
        measurement.check()?;
        Ok(measurement)
    }
}

impl From<Metric> for wire::Metric {
    fn from(metric: Metric) -> Self {
        let Metric { value, low, high, confidence, best, samples, unit, better } = metric;
        Self {
            value,
            low,
            high,
            confidence,
            best,
            samples,
            unit: unit.to_string(),
            better: better.map(|better| better.to_string()),
        }
    }
}

impl From<wire::Metric> for Metric {
    fn from(metric: wire::Metric) -> Self {
        let wire::Metric { value, low, high, confidence, best, samples, unit, better } = metric;
        let better = better.and_then(|better| better.parse().ok());
        Self { value, low, high, confidence, best, samples, unit: unit.parse().unwrap_or_default(), better }
    }
}

impl From<Series> for wire::Series {
    fn from(series: Series) -> Self {
        let (x, y) = series.points.iter().map(|[x, y]| (*x, *y)).unzip();
        Self { name: series.name, x_unit: series.x_unit.to_string(), y_unit: series.y_unit.to_string(), x, y }
    }
}

impl TryFrom<wire::Series> for Series {
    type Error = Invalid;

    fn try_from(series: wire::Series) -> Result<Self, Invalid> {
        if series.x.len() != series.y.len() {
            return Err(Invalid::new("a series must have as many x values as y values"));
        }
        Ok(Self {
            name: series.name,
            x_unit: series.x_unit.parse().unwrap_or_default(),
            y_unit: series.y_unit.parse().unwrap_or_default(),
            points: series.x.into_iter().zip(series.y).map(Into::into).collect(),
        })
    }
}

impl From<Warning> for wire::Warning {
    fn from(warning: Warning) -> Self {
        Self { code: warning.code.to_string(), message: warning.message, remedy: warning.remedy }
    }
}

impl From<wire::Warning> for Warning {
    fn from(warning: wire::Warning) -> Self {
        Self {
            code: warning.code.parse().unwrap_or(WarningCode::Other),
            message: warning.message,
            remedy: warning.remedy,
        }
    }
}

impl From<Scalar> for wire::Scalar {
    fn from(scalar: Scalar) -> Self {
        let value = match scalar {
            Scalar::Flag(flag) => Value::Flag(flag),
            Scalar::Count(count) => Value::Count(count),
            Scalar::Number(number) => Value::Number(number),
            Scalar::Text(text) => Value::Text(text),
        };
        Self { value: Some(value) }
    }
}

impl From<Value> for Scalar {
    fn from(value: Value) -> Self {
        match value {
            Value::Flag(flag) => Self::Flag(flag),
            Value::Count(count) => Self::Count(count),
            Value::Number(number) => Self::Number(number),
            Value::Text(text) => Self::Text(text),
        }
    }
}
