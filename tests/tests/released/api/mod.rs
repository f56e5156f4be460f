//! A program that uses every public item of b3a8ad3, in each way that its users may. The test is
//! that it compiles, so nothing in `core.rs` or `net.rs` is ever changed or taken out.

#![allow(deprecated, reason = "a deprecated item must still work")]

/// The type has these traits.
macro_rules! bounds {
    ($type:ty: $($bound:path),+) => {
        $(const _: () = {
            const fn check<T: $bound>() {}
            check::<$type>();
        };)+
    };
}

/// The same, and threads can share it.
macro_rules! implements {
    ($type:ty: $($bound:path),+) => {
        bounds!($type: Send, Sync, $($bound),+);
    };
}

/// The type has these constants and functions. A method's receiver is called `it`.
macro_rules! items {
    ($type:ty { $($item:tt)* }) => {
        #[expect(dead_code, reason = "compiling them is the test")]
        const _: () = { items!(@ $type; $($item)*); };
    };
    (@ $type:ty;) => {};
    (@ $type:ty; const $name:ident: $value:ty; $($rest:tt)*) => {
        const $name: $value = <$type>::$name;
        items!(@ $type; $($rest)*);
    };
    (@ $type:ty; const fn $name:ident($($arg:ident: $of:ty),*) -> $output:ty; $($rest:tt)*) => {
        const fn $name($($arg: $of),*) -> $output { <$type>::$name($($arg),*) }
        items!(@ $type; $($rest)*);
    };
    (@ $type:ty; fn $name:ident($($arg:ident: $of:ty),*) $(-> $output:ty)?; $($rest:tt)*) => {
        fn $name($($arg: $of),*) $(-> $output)? { <$type>::$name($($arg),*) }
        items!(@ $type; $($rest)*);
    };
}

/// The struct has these fields, and may have more.
macro_rules! open_struct {
    ($type:ident { $($field:ident: $of:ty),+ $(,)? }) => {
        $(const _: fn($type) -> $of = |it| it.$field;)+
    };
}

/// The struct can be built from just these fields.
macro_rules! closed_struct {
    ($type:ident { $($field:ident: $of:ty),+ $(,)? }) => {
        const _: fn($($of),+) -> $type = |$($field),+| $type { $($field),+ };
    };
}

/// The enum has these variants, with just these fields, and may have more variants.
macro_rules! open_enum {
    ($type:ident { $($variant:ident $(($($item:ty),+))? $({ $($field:tt)+ })?),+ $(,)? }) => {
        $(open_enum!(@ $type::$variant $(($($item),+))? $({ $($field)+ })?);)+
    };
    (@ $type:ident::$variant:ident) => {
        const _: fn() -> $type = || $type::$variant;
    };
    (@ $type:ident::$variant:ident($($item:ty),+)) => {
        const _: fn($($item),+) -> $type = $type::$variant;
    };
    (@ $type:ident::$variant:ident { $($field:ident: $of:ty),+ }) => {
        const _: fn($($of),+) -> $type = |$($field),+| $type::$variant { $($field),+ };
    };
}

/// The enum has just these variants.
macro_rules! closed_enum {
    ($type:ident { $($variant:ident $(($($item:ty),+))? $({ $($field:tt)+ })?),+ $(,)? }) => {
        open_enum!($type { $($variant $(($($item),+))? $({ $($field)+ })?),+ });
        const _: fn($type) = |it| match it { $($type::$variant { .. } => {}),+ };
    };
}

mod core;
mod net;
