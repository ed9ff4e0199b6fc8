// The lamp, which also carries the camera. It is printed upside down.
// It is wide because a glossy die mirrors it: a small ring of the same light would burn out pips.
include <dimensions.scad>
use <shapes.scad>

shell = 2;

module lamp_outline() rounded(lamp_size, 22);

// Clear of the wall, round which the LED strip runs.
module at_diffuser_screws() corners(lamp_size - [36, 36]) children();

module at_camera_screws()
    translate([0, lens_inset - camera_hole_inset - camera_holes.y / 2])
        corners(camera_holes) children();

module lamp() {
    ledge = lamp_top - mast_top;
    difference() {
        union() {
            slab(0, lamp_depth) {
                lamp_outline();
                hull() {
                    socket_outline();
                    translate([0, lamp_size.y / 2 - 1]) square([70, 1], center = true);
                }
            }
            slab(0, ledge + grip) socket_outline();
        }
        slab(shell, lamp_depth + 1) difference() {
            offset(-shell) lamp_outline();
            at_diffuser_screws() circle(d = 8);
            // A chimney keeps the strip's light out of the lens.
            translate([0, -2]) difference() {
                rounded([36, 44], 4);
                rounded([32, 40], 2);
            }
        }
        slab(lamp_depth - 10, lamp_depth + 1) at_diffuser_screws() circle(d = m3_pilot, $fn = 12);
        slab(-1, shell + 1) {
            translate([0, ribbon_slot_y]) square([20, 4], center = true);
            translate([16, lamp_size.y / 2 - 12]) rounded([14, 8], 2);  // the strip goes in here
        }
        socket_hollow(ledge);
    }
    slab(shell / 2, camera_posts) at_camera_screws() difference() {
        circle(d = 5, $fn = 16);
        circle(d = m2_pilot, $fn = 8);
    }
}

// Four layers of white filament.
module lamp_diffuser() slab(0, diffuser) difference() {
    lamp_outline();
    square(lens_block.x + 5, center = true);
    at_diffuser_screws() circle(d = m3_clear, $fn = 12);
}
