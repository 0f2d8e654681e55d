//! Settings and scores as people save and type them.
