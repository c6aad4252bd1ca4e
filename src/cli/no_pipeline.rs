//! Stands for the subcommands that need RocksDB in a build without it, so that they are not taken for slips.

use std::ffi::OsString;

#[derive(clap::Args)]
#[command(hide = true, disable_help_flag = true, aliases = ["solve", "status", "export-shards", "merge"])]
pub(super) struct Args {
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    _ignored: Vec<OsString>,
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<()> {
        anyhow::bail!(
            "`build`, `solve`, `status` and `export-shards` need RocksDB, and this quartobase was built without it; \
             on Linux or macOS, run `tools/setup && cargo install --locked --path .` in a checkout"
        )
    }
}
