//! The reckon, serve and bots commands.
