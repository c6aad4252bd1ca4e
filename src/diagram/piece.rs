//! A piece, seen from above and in front. Its outline shows its height and shape, and its top shows the hole.

use crate::game::{Piece, Trait};

struct Shades {
    top: &'static str,
    left: &'static str,
    right: &'static str,
    hole: &'static str,
    outline: &'static str,
}

/// Far enough apart to print in grey.
const LIGHT: Shades = Shades { top: "#fff6e0", left: "#f3dcac", right: "#dcb97f", hole: "#5d3f17", outline: "#6b4d20" };
const DARK: Shades = Shades { top: "#96643f", left: "#5f3a21", right: "#3d2211", hole: "#0d0603", outline: "#170b04" };

/// The piece, with the middle of its foot at a point. At scale 1 it reaches 17 to each side, 47 up and 9 down.
pub(super) fn picture(piece: Piece, [x, y]: [usize; 2], scale: f64) -> String {
    let Shades { top, left, right, hole, outline } = if piece.has(Trait::Dark) { DARK } else { LIGHT };
    let height = if piece.has(Trait::Tall) { 38 } else { 16 };
    let mut shapes = if piece.has(Trait::Square) {
        // Corner on, so that its straight edges cannot be taken for a cylinder's.
        format!(
            r#"<path d="M-17 0v-{height}h17V9z" fill="{left}"/><path d="M17 0v-{height}H0V9z" fill="{right}"/><path d="M-17 -{height}l17 -9 17 9 -17 9z" fill="{top}"/>"#
        )
    } else {
        format!(
            r#"<path d="M-15 -{height}V0a15 7.5 0 0 0 30 0v-{height}z" fill="{left}"/><ellipse cy="-{height}" rx="15" ry="7.5" fill="{top}"/>"#
        )
    };
    if piece.has(Trait::Hollow) {
        shapes += &format!(r#"<ellipse cy="-{height}" rx="7.5" ry="3.8" fill="{hole}" stroke="none"/>"#);
    }
    let words = Trait::names(piece.traits()).join(", ");
    format!(
        r#"<g transform="translate({x} {y}) scale({scale})" stroke="{outline}" stroke-linejoin="round"><title>{piece}: {words}</title>{shapes}</g>"#
    )
}
