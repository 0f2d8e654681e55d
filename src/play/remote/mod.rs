//! Play on a server, and the demonstration of what a remote viewer would see.

#[derive(Clone, Debug, Default)]
pub struct NetworkPicture;
