//! A child process that cannot outlive us.

use std::{
    io,
    process::{Child, Command, Stdio},
};

/// It has a group of its own, so that ending a wrapper script also ends the engine inside it, and so that it does not
/// die of our Ctrl-C, which would look like a forfeit.
pub(super) struct Process {
    pub child: Child,
    #[cfg(any(unix, windows))]
    _group: Group,
}

impl Process {
    /// `words` are the program and its arguments. Its input and output are pipes.
    pub fn start(words: &[String]) -> io::Result<Process> {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped());
        #[cfg(any(unix, windows))]
        return Group::start(&mut command).map(|(child, _group)| Process { child, _group });
        #[cfg(not(any(unix, windows)))]
        command.spawn().map(|child| Process { child })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

/// Its leader waits on a pipe from us, and kills the group when that closes: however we end, even by SIGKILL.
#[cfg(unix)]
struct Group(Child);

#[cfg(unix)]
impl Group {
    fn start(member: &mut Command) -> io::Result<(Child, Group)> {
        use std::os::unix::process::CommandExt;

        let mut leader = Command::new("/bin/sh");
        leader.args(["-c", "trap '' HUP INT TERM; read line; kill -s KILL 0"]).env_clear().process_group(0);
        let leader = leader.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
        let group = Group(leader.map_err(|error| io::Error::other(format!("/bin/sh: {error}")))?);
        Ok((member.process_group(group.0.id() as i32).spawn()?, group))
    }
}

#[cfg(unix)]
impl Drop for Group {
    fn drop(&mut self) {
        use rustix::process::{Pid, Signal, kill_process_group};

        kill_process_group(Pid::from_child(&self.0), Signal::KILL).ok();
        self.0.wait().ok();
    }
}

/// A job, whose processes Windows kills when this handle closes: however we end.
#[cfg(windows)]
struct Group(std::os::windows::io::OwnedHandle);

#[cfg(windows)]
impl Group {
    fn start(member: &mut Command) -> io::Result<(Child, Group)> {
        use std::{
            os::windows::{
                io::{AsRawHandle, HandleOrNull},
                process::CommandExt,
            },
            ptr::null,
        };

        use windows_sys::Win32::System::{JobObjects::*, Threading::CREATE_NEW_PROCESS_GROUP};

        // SAFETY: both arguments are optional, and the result is null or a handle that nobody else owns.
        let job = unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(null(), null())) };
        let group = Group(job.try_into().map_err(|_| io::Error::last_os_error())?);
        let (job, mut limits) = (group.0.as_raw_handle(), JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default());
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        let (start, size) = ((&raw const limits).cast(), size_of_val(&limits) as u32);
        // SAFETY: the handle is open, and the structure is of this kind and size.
        if unsafe { SetInformationJobObject(job, JobObjectExtendedLimitInformation, start, size) } == 0 {
            return Err(io::Error::last_os_error());
        }
        let child = member.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
        // SAFETY: both handles are open. It fails for a child that has already ended, which the caller will find out.
        unsafe { AssignProcessToJobObject(job, child.as_raw_handle()) };
        Ok((child, group))
    }
}
