//! Tools for the whole-product tests.
