//! Nightmare (HDU 1072).
