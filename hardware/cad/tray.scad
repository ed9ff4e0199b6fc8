// The tray, with the socket for the mast. Each part is drawn as it lies on the printer's bed.
include <dimensions.scad>
use <shapes.scad>

module floor_outline() rounded(floor_size, floor_radius);

module tray() difference() {
    union() {
        slab(0, floor_z + rim_height) offset(wall) floor_outline();
        slab(0, mast_bottom + grip) socket_outline();
        // Buttresses tie the socket to the wall, so that the camera does not nod.
        slab(0, floor_z + rim_height - wall) hull() {
            socket_outline();
            translate([0, floor_size.y / 2 + wall / 2]) square([90, wall / 2], center = true);
        }
    }
    slab(wall, lens_z) floor_outline();
    socket_hollow(mast_bottom);
}

// A closed tube: an open channel would let the lamp twist. The cables run inside.
module mast() translate([0, 0, mast_size.y / 2]) rotate([90, 0, 0]) difference() {
    slab(0, mast_length) difference() {
        mast_outline();
        offset(-wall) mast_outline();
    }
    for (z = [grip / 2, mast_length - grip / 2]) across(z, m3_pilot);
    translate([0, mast_size.y / 2, cable_window_z - mast_bottom]) rotate([90, 0, 0])
        slab(-wall - 1, wall + 1) rounded([22, 24], 4);
}
