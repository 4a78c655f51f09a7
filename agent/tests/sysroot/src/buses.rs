//! Drives on every bus but USB.

use crate::{AtaDrive, Block, Sysroot};

pub const PCI_ROOT: &str = "/sys/devices/pci0000:00";

impl Sysroot {
    /// `id` is like `8086:a352`. Returns the device's folder.
    pub fn pci(&self, parent: &str, address: &str, id: &str, driver: &str) -> String {
        let folder = format!("{parent}/{address}");
        let (vendor, device) = id.split_once(':').expect("vendor:device");
        self.set(&folder, &[("vendor", &format!("0x{vendor}")), ("device", &format!("0x{device}"))]);
        self.link(&format!("{folder}/driver"), &format!("/sys/bus/pci/drivers/{driver}"));
        self.link(&format!("/sys/bus/pci/devices/{address}"), &folder);
        folder
    }

    /// Each link is gigatransfers and lanes, as in `("8.0", "4")`.
    pub fn pcie_link(&self, device: &str, current: (&str, &str), best: (&str, &str)) {
        for (prefix, (speed, width)) in [("current", current), ("max", best)] {
            self.write(&format!("{device}/{prefix}_link_speed"), format!("{speed} GT/s PCIe\n"));
            self.write(&format!("{device}/{prefix}_link_width"), format!("{width}\n"));
        }
    }

    pub fn onboard_sata(&self) -> String {
        self.pci(PCI_ROOT, "0000:00:17.0", "8086:a352", "ahci")
    }

    /// A SCSI unit in the folder of its target, which is named like `target2:0:0`.
    pub fn scsi_unit(&self, target: &str, unit: u32, name: &str, vendor: &str, product: &str) -> Block<'_> {
        let address = target.rsplit("target").next().unwrap_or_default();
        let disk = self.disk(&format!("{target}/{address}:{unit}"), name);
        let (vendor, product) = (format!("{vendor:8.8}"), format!("{product:16.16}"));
        disk.set_on_device(&[("vendor", &vendor), ("model", &product), ("rev", "1.00"), ("type", "0")]);
        disk
    }

    /// The folder of the first target of a new SCSI host.
    pub fn scsi_target(&self, parent: &str) -> String {
        let host = self.next_number();
        format!("{parent}/host{host}/target{host}:0:0")
    }

    /// Linked at a SATA `generation`.
    pub fn sata(&self, controller: &str, name: &str, drive: AtaDrive, generation: u16) -> Block<'_> {
        let number = self.next_number();
        let port = format!("{controller}/ata{number}");
        let link = format!("{port}/link{number}/ata_link/link{number}");
        let speed = ["<unknown>", "1.5 Gbps", "3.0 Gbps", "6.0 Gbps"][usize::from(generation)];
        self.set(&link, &[("sata_spd", speed), ("hw_sata_spd_limit", speed)]);
        self.link(&format!("/sys/class/ata_link/link{number}"), &link);
        let disk = self.scsi_unit(&self.scsi_target(&port), 0, name, "ATA", drive.model);
        self.write(&format!("{}/vpd_pg89", disk.device), [vec![0; 60], drive.identify(generation)].concat());
        disk.udev(&[("ID_PART_TABLE_UUID", drive.table)]);
        disk
    }

    /// `function` is its PCI device, and `number` is the N of `nvmeNn1`.
    pub fn nvme(&self, function: &str, number: u32, model: &str, serial: &str) -> Block<'_> {
        let controller = format!("{function}/nvme/nvme{number}");
        let disk = self.disk_at(&format!("{controller}/nvme{number}n1"), &controller);
        let (model, serial) = (format!("{model:40}"), format!("{serial:20}"));
        disk.set_on_device(&[
            ("model", &model),
            ("serial", &serial),
            ("firmware_rev", "2B2QEXM7"),
            ("transport", "pcie"),
        ]);
        disk.set(&[("queue/rotational", "0")]);
        disk
    }

    /// `kind` is `MMC` or `SD`.
    pub fn card(&self, number: u32, kind: &str, name: &str, serial: &str) -> Block<'_> {
        let card = format!("/sys/devices/platform/fe3{number}0000.mmc/mmc_host/mmc{number}/mmc{number}:0001");
        let disk = self.disk(&card, &format!("mmcblk{number}"));
        disk.set_on_device(&[("type", kind), ("name", name), ("serial", serial)]);
        disk
    }
}
