//! The native part of the Python package. `python/quartobase/_native.pyi` has its types.

mod actions;
mod command;
mod contests;
mod draws;
mod engine;
mod errors;
mod position;
mod rows;
mod sampler;
mod symmetries;
mod threads;
mod waiting;

/// The native part of quartobase. Use it through the package.
#[pyo3::pymodule(gil_used = true)]
mod _native {
    #[pymodule_export]
    use crate::{
        command::run_command,
        contests::{grade, play_match},
        engine::Core,
        position::PyPosition,
        sampler::Sampler,
        symmetries::{fingerprints, transform},
    };

    #[pymodule_export]
    const ILLEGAL: i8 = crate::actions::ILLEGAL;
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
