//! What the package's `Engine` thinks with.

use std::{
    path::PathBuf,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc,
    },
};

use numpy::{IntoPyArray, PyArray1, PyReadonlyArray2};
use pyo3::prelude::*;
use quartobase::{Engine, Error, Rules, Stop};
use rayon::prelude::*;

use crate::{
    actions::{ACTIONS, ILLEGAL, action_of, signed},
    errors::{EngineError, exception},
    rows::{Rows, filled},
    threads::Threads,
    waiting::Waiter,
};

/// What the copies of an engine share.
pub struct Shared {
    pub engine: Engine,
    pub threads: Threads,
}

/// An engine under one rule set. Each copy can be closed by itself.
#[pyclass(module = "quartobase._native", frozen)]
pub struct Core {
    pub rules: Rules,
    /// Locked only under the GIL. `None` once it is closed.
    shared: Mutex<Option<Arc<Shared>>>,
    /// For the threads that are thinking.
    pub closed: Arc<AtomicBool>,
}

#[pymethods]
impl Core {
    #[new]
    fn new(py: Python<'_>, rules: &str, tables: Vec<PathBuf>, threads: usize) -> PyResult<Core> {
        let rules = rules.parse().map_err(exception)?;
        let builder = tables.into_iter().fold(Engine::builder(), |builder, folder| builder.tables(folder));
        let engine = py.detach(|| builder.open()).map_err(|error| EngineError::new_err(error.to_string()))?;
        Ok(Core::of(rules, Some(Arc::new(Shared { engine, threads: Threads::new(threads) }))))
    }

    #[getter]
    fn rules(&self) -> String {
        self.rules.to_string()
    }

    #[getter]
    fn closed(&self) -> bool {
        self.closed.load(Relaxed)
    }

    fn copy(&self) -> Core {
        Core::of(self.rules, self.slot().clone())
    }

    fn close(&self) {
        self.closed.store(true, Relaxed);
        self.slot().take();
    }

    /// Answers a request of the JSON protocol.
    fn reply(&self, py: Python<'_>, request: String) -> PyResult<String> {
        let rules = self.rules;
        self.think(py, move |engine, stop| {
            let reply = engine.until(stop).reply(&request, rules);
            if stop.is_due() { Err(Error::Stopped) } else { Ok(reply) }
        })
    }

    /// One value a row.
    fn values<'py>(&self, py: Python<'py>, rows: PyReadonlyArray2<'py, i8>) -> PyResult<Bound<'py, PyArray1<i8>>> {
        let (rows, rules) = (Rows::copied(&rows)?, self.rules);
        let values: Vec<i8> = self.think(py, move |engine, stop| {
            Ok(engine.until(stop).values(&rows.positions(rules)?)?.into_iter().map(signed).collect())
        })?;
        Ok(values.into_pyarray(py))
    }

    /// 256 values a row, by action.
    fn move_values<'py>(&self, py: Python<'py>, rows: PyReadonlyArray2<'py, i8>) -> PyResult<Bound<'py, PyArray1<i8>>> {
        let (rows, rules) = (Rows::copied(&rows)?, self.rules);
        let values = self.think(py, move |engine, stop| {
            let positions = rows.positions(rules)?;
            let mut values = filled(ILLEGAL, positions.len() * ACTIONS)?;
            // Rows differ a thousandfold in cost, so a long run of them would leave the other threads idle.
            values.par_chunks_mut(ACTIONS).zip(&positions).with_max_len(8).try_for_each(|(values, position)| {
                if stop.is_due() {
                    return Err(Error::Stopped);
                }
                for valued in engine.until(stop).moves(position)? {
                    values[action_of(position, valued.turn)] = signed(valued.value);
                }
                Ok(())
            })?;
            Ok(values)
        })?;
        Ok(values.into_pyarray(py))
    }
}

impl Core {
    fn of(rules: Rules, shared: Option<Arc<Shared>>) -> Core {
        Core { rules, closed: Arc::new(shared.is_none().into()), shared: Mutex::new(shared) }
    }

    fn slot(&self) -> MutexGuard<'_, Option<Arc<Shared>>> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Fails if the engine is closed.
    pub fn shared(&self) -> PyResult<Arc<Shared>> {
        self.slot().clone().ok_or_else(|| exception(Error::Stopped))
    }

    /// Runs work on the engine's threads, without the GIL, until it is done or Ctrl-C or `close` stops it.
    pub fn think<T: Send + 'static>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Engine, &Stop) -> Result<T, Error> + Send + 'static,
    ) -> PyResult<T> {
        let (shared, (sender, messages)) = (self.shared()?, mpsc::channel());
        let (engine, (mut waiter, stop)) = (shared.engine.clone(), Waiter::new(messages, self.closed.clone()));
        // Sending fails once nobody waits.
        shared.threads.spawn(py, move || drop(sender.send(work(&engine, &stop)))).map_err(exception)?;
        waiter.next(py)?.map_err(exception)
    }
}
