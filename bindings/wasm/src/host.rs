//! Bytes to and from the JavaScript that runs the module. `package/assets/worker.js` is the other side.

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    fn read_input(start: *mut u8, length: usize);
    fn write_output(start: *const u8, length: usize);
}

/// The input of the call that is under way.
pub fn read(length: usize) -> Vec<u8> {
    let mut input = vec![0; length];
    // SAFETY: the host writes only within the range that it is given.
    unsafe { read_input(input.as_mut_ptr(), length) };
    input
}

/// Sets the result of the call that is under way.
pub fn write(output: &str) {
    // SAFETY: the host copies the range before it returns.
    unsafe { write_output(output.as_ptr(), output.len()) };
}
