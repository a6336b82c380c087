//! What a puzzle plugin is made of.
