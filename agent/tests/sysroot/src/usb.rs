//! USB hubs, sticks and bridges.

use crate::{AtaDrive, Block, PCI_ROOT, Sysroot};

#[derive(Clone, Copy)]
pub struct UsbDevice<'a> {
    pub id: &'a str,
    pub product: &'a str,
    pub serial: &'a str,
    /// In Mb/s.
    pub speed: &'a str,
    pub version: &'a str,
    pub driver: &'a str,
    pub offers_uas: bool,
}

impl UsbDevice<'static> {
    pub const STICK: Self = Self {
        id: "0781:5567",
        product: "Cruzer Blade",
        serial: "4c530001220528115233",
        speed: "480",
        version: " 2.00",
        driver: "usb-storage",
        offers_uas: false,
    };
    pub const BULK_ONLY_ADAPTER: Self =
        Self { id: "13fd:0840", product: "External", serial: "533231A7F04C", ..Self::STICK };
    /// Every one of its make has this serial.
    pub const UAS_DOCK: Self = Self {
        id: "174c:55aa",
        product: "ASM105x",
        serial: "123456789012",
        speed: "5000",
        version: " 3.00",
        driver: "uas",
        offers_uas: true,
    };
    pub const HUB: Self = Self { id: "2109:0817", product: "USB3.0 Hub", driver: "hub", ..Self::UAS_DOCK };
}

impl Sysroot {
    /// The root hub of a new bus on the chipset's controller.
    pub fn onboard_usb(&self, speed: &str) -> String {
        self.root_hub(&self.pci(PCI_ROOT, "0000:00:14.0", "8086:a36d", "xhci_hcd"), speed)
    }

    pub fn root_hub(&self, controller: &str, speed: &str) -> String {
        let hub = format!("{controller}/usb{}", self.next_number());
        self.set(&hub, &[("idVendor", "1d6b"), ("idProduct", "0003"), ("speed", speed), ("serial", "0000:00:14.0")]);
        hub
    }

    /// Plugs a device into a hub's first port, and returns its folder.
    pub fn plug(&self, hub: &str, device: UsbDevice) -> String {
        let hub_name = hub.rsplit('/').next().unwrap_or_default();
        let name = hub_name.strip_prefix("usb").map_or(format!("{hub_name}.1"), |bus| format!("{bus}-1"));
        let folder = format!("{hub}/{name}");
        let (vendor, product) = device.id.split_once(':').expect("vendor:product");
        self.set(&folder, &[("idVendor", vendor), ("idProduct", product), ("product", device.product)]);
        self.set(&folder, &[("serial", device.serial), ("speed", device.speed), ("version", device.version)]);
        self.write(&format!("{folder}/descriptors"), device.descriptors());
        folder
    }

    /// Plugs in a storage device, and returns the folder of its SCSI target.
    pub fn usb_target(&self, hub: &str, device: UsbDevice) -> String {
        let folder = self.plug(hub, device);
        let interface = format!("{folder}/{}:1.0", folder.rsplit('/').next().unwrap_or_default());
        let protocol = if device.driver == "uas" { "62" } else { "50" };
        self.set(&interface, &[("bInterfaceClass", "08"), ("bInterfaceProtocol", protocol)]);
        self.link(&format!("{interface}/driver"), &format!("/sys/bus/usb/drivers/{}", device.driver));
        self.scsi_target(&interface)
    }

    pub fn stick(&self, hub: &str, name: &str, device: UsbDevice) -> Block<'_> {
        let disk = self.scsi_unit(&self.usb_target(hub, device), 0, name, "SanDisk", device.product);
        disk.set(&[("removable", "1")]);
        disk
    }

    /// A drive behind a bridge that passes on no more than the start of its model. See [`AtaDrive::tell_udev`].
    pub fn bridged(&self, hub: &str, name: &str, bridge: UsbDevice, drive: AtaDrive) -> Block<'_> {
        let (vendor, product) = drive.model.split_at(8);
        let disk = self.scsi_unit(&self.usb_target(hub, bridge), 0, name, vendor, product);
        disk.udev(&[("ID_PART_TABLE_UUID", drive.table)]);
        disk
    }
}

impl UsbDevice<'_> {
    /// Its configuration: bulk-only, and perhaps UAS as the other setting.
    pub fn descriptors(&self) -> Vec<u8> {
        let mut bytes = vec![9, 2, 0, 0, 1, 1, 0, 0x80, 50, 9, 4, 0, 0, 2, 8, 6, 0x50, 0, 7, 5, 0x81, 2, 0, 2, 0];
        if self.offers_uas {
            bytes.extend([9, 4, 0, 1, 4, 8, 6, 0x62, 0]);
        }
        bytes
    }
}
