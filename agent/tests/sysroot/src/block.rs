//! Block devices: disks, partitions and the layers on top of them.

use crate::Sysroot;

pub struct Block<'a> {
    root: &'a Sysroot,
    pub name: String,
    /// Its own folder.
    pub folder: String,
    /// The folder of the hardware that it belongs to.
    pub device: String,
    /// `major:minor`.
    pub number: String,
}

impl Sysroot {
    /// A disk of 250 GB whose own folder is `folder`.
    pub fn disk_at(&self, folder: &str, device: &str) -> Block<'_> {
        let disk = self.block(folder, device);
        disk.set(&[("size", "488397168"), ("removable", "0"), ("queue/rotational", "1")]);
        self.link(&format!("/sys/block/{}", disk.name), folder);
        if !folder.starts_with("/sys/devices/virtual/block") {
            self.link(&format!("{folder}/device"), device);
        }
        disk
    }

    pub fn disk(&self, device: &str, name: &str) -> Block<'_> {
        self.disk_at(&format!("{device}/block/{name}"), device)
    }

    /// A device such as `md0`, `dm-1` or `loop2`.
    pub fn layer(&self, name: &str, attributes: &[(&str, &str)], members: &[&Block]) -> Block<'_> {
        let layer = self.disk("/sys/devices/virtual", name);
        layer.set(attributes);
        for member in members {
            self.link(&format!("{}/slaves/{}", layer.folder, member.name), &member.folder);
            self.link(&format!("{}/holders/{name}", member.folder), &layer.folder);
        }
        layer
    }

    fn block(&self, folder: &str, device: &str) -> Block<'_> {
        let name = folder.rsplit('/').next().unwrap_or_default().to_owned();
        let number = format!("8:{}", self.next_number());
        self.set(folder, &[("dev", &number)]);
        self.link(&format!("/sys/class/block/{name}"), folder);
        self.link(&format!("/sys/dev/block/{number}"), folder);
        Block { root: self, name, folder: folder.to_owned(), device: device.to_owned(), number }
    }
}

impl<'a> Block<'a> {
    pub fn set(&self, attributes: &[(&str, &str)]) -> &Self {
        self.root.set(&self.folder, attributes);
        self
    }

    pub fn set_on_device(&self, attributes: &[(&str, &str)]) -> &Self {
        self.root.set(&self.device, attributes);
        self
    }

    /// Adds to its record in udev's database.
    pub fn udev(&self, properties: &[(&str, &str)]) -> &Self {
        for (key, value) in properties {
            self.root.append(&format!("/run/udev/data/b{}", self.number), &format!("E:{key}={value}"));
        }
        self
    }

    pub fn partition(&self, number: u32) -> Block<'a> {
        let joint = if self.name.ends_with(|c: char| c.is_ascii_digit()) { "p" } else { "" };
        let partition = self.root.block(&format!("{}/{}{joint}{number}", self.folder, self.name), &self.device);
        partition.set(&[("partition", &number.to_string()), ("size", "1000000")]);
        partition
    }

    /// As ext4.
    pub fn mount(&self, point: &str) {
        self.root.mount(&self.number, point, &format!("ext4 /dev/{} rw,errors=remount-ro", self.name));
    }
}
