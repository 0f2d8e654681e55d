//! Every panel at every size.
