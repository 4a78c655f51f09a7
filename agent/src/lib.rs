//! The agent: it measures this machine, for a controller or on its own.
