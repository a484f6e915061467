//! errand's own answers to why people go to places.
