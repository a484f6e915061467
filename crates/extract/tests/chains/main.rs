//! Event chains, from small trees and from InScript.

mod inscript;
mod narrative;
mod notation;
mod roles;
mod stories;
