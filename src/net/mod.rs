//! The protocol and dead reckoning.
