//! The shapes that every game is drawn with. A unit is about a pixel, and y grows downwards.

pub type Point = (i32, i32);

#[derive(Clone, Copy)]
pub struct Canvas {
    pub width: i32,
    pub height: i32,
}

/// A part of a canvas that can be clicked.
#[derive(Clone, Copy)]
pub struct Area {
    pub centre: Point,
    pub width: i32,
    pub height: i32,
}

/// Shapes that belong together. Their points are measured from `at`, so that figures which look
/// alike are stored once.
pub struct Figure {
    pub at: Point,
    /// Later shapes cover earlier ones.
    pub shapes: Vec<Shape>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Shape {
    pub form: Form,
    pub centre: Point,
    pub paint: Paint,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Form {
    Rectangle {
        width: i32,
        height: i32,
    },
    Circle {
        radius: i32,
    },
    /// It stands on a corner, which is `radius` from its middle.
    Hexagon {
        radius: i32,
    },
    /// A line from the first point to the last, which bends towards the two between.
    Curve {
        points: [Point; 4],
        thickness: i32,
    },
    Text {
        text: String,
        size: i32,
    },
}

/// A colour as `0xRRGGBB`, for a light page and for a dark one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Paint {
    pub light: u32,
    pub dark: u32,
}

impl Paint {
    pub const BLACK: Self = Self::fixed(0x000000);
    pub const WHITE: Self = Self::fixed(0xffffff);
    /// For text on the page.
    pub const INK: Self = Self { light: 0x1f1d1a, dark: 0xedeae4 };
    /// For a legend.
    pub const FAINT: Self = Self { light: 0x5c574f, dark: 0xb0aca4 };
    /// For a place that is still empty.
    pub const EMPTY: Self = Self { light: 0xe9e4da, dark: 0x30333a };

    /// The same on both pages.
    pub const fn fixed(rgb: u32) -> Self {
        Self { light: rgb, dark: rgb }
    }

    /// On a light page.
    pub fn channels(self) -> [u8; 3] {
        let [_, red, green, blue] = self.light.to_be_bytes();
        [red, green, blue]
    }

    /// Whether black text stands out on it more than white does. The better of the two always
    /// has a contrast above 4.5 to 1.
    pub fn is_light(self) -> bool {
        let linear = |channel: u8| ((f64::from(channel) / 255.0 + 0.055) / 1.055).powf(2.4);
        let [red, green, blue] = self.channels().map(linear);
        let luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
        let contrast_with_black = (luminance + 0.05) / 0.05;
        let contrast_with_white = 1.05 / (luminance + 0.05);
        contrast_with_black > contrast_with_white
    }

    /// For text on it.
    pub fn ink(self) -> Self {
        if self.is_light() { Self::BLACK } else { Self::WHITE }
    }
}

impl Shape {
    pub fn rectangle(width: i32, height: i32, paint: Paint) -> Self {
        Self::new(Form::Rectangle { width, height }, paint)
    }

    pub fn square(side: i32, paint: Paint) -> Self {
        Self::rectangle(side, side, paint)
    }

    pub fn circle(radius: i32, paint: Paint) -> Self {
        Self::new(Form::Circle { radius }, paint)
    }

    pub fn hexagon(radius: i32, paint: Paint) -> Self {
        Self::new(Form::Hexagon { radius }, paint)
    }

    pub fn curve(points: [Point; 4], thickness: i32, paint: Paint) -> Self {
        Self::new(Form::Curve { points, thickness }, paint)
    }

    pub fn text(text: impl ToString, size: i32, paint: Paint) -> Self {
        Self::new(Form::Text { text: text.to_string(), size }, paint)
    }

    /// A new shape is centred on its figure. This one is off that centre by `x` and `y`.
    pub fn moved(self, x: i32, y: i32) -> Self {
        Self { centre: (x, y), ..self }
    }

    fn new(form: Form, paint: Paint) -> Self {
        Self { form, centre: (0, 0), paint }
    }
}
