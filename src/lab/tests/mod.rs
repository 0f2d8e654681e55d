//! The real frame, tested on virtual time.
