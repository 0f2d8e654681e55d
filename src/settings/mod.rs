//! Settings and the actions that change them.
