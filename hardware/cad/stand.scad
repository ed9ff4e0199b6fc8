// The display's stand, which is also the Pi's case, seen from behind. It stands apart from the
// tray, so that a tap does not shake the camera.
include <dimensions.scad>
use <shapes.scad>

width = display_holes.x + 28;
leg = 6;

module case_outline() rounded(case_size + [2, 2] * wall, 7);

module at_lid_screws() corners(case_size - [6, 6]) children();

module case_hollow() difference() {
    rounded(case_size, 4);
    at_lid_screws() circle(d = 9, $fn = 16);
}

// They open towards the lid, so that cables are laid in and nothing is bridged.
module doors() {
    translate([case_size.x / 2, 0]) square([10, 58], center = true);        // USB and Ethernet
    translate([-8, -case_size.y / 2]) square([60, 10], center = true);      // power and HDMI
    translate([28, case_size.y / 2]) square([38, 10], center = true);       // camera ribbon
    translate([-case_size.x / 2, 0]) square([10, 24], center = true);       // wires to the pucks
}

module stand() {
    slab(0, stand_plate) difference() {
        translate([0, (case_size.y / 2 + wall - chin) / 2])
            square([width, case_size.y / 2 + wall + chin], center = true);
        case_hollow();
        corners(display_holes) rounded([2 * display_hole_play + 3, 3], 1.4);
        // The bottom edge would otherwise dip below the feet.
        translate([0, -chin]) square([width + 2, 2 * stand_plate * tan(tilt)], center = true);
    }
    slab(stand_plate - 1, case_depth) difference() {
        case_outline();
        case_hollow();
        doors();
        at_lid_screws() circle(d = m3_pilot, $fn = 12);
    }
    for (x = [-1, 1]) translate([x * (width - leg) / 2, 0]) rotate([0, -90, 0])
        linear_extrude(leg, center = true) polygon([
            [0, -chin], [0, -30], [foot * cos(tilt) - 6, foot * sin(tilt) - chin + 6],
            [foot * cos(tilt), foot * sin(tilt) - chin]
        ]);
}

module stand_lid() slab(0, 2) difference() {
    case_outline();
    at_lid_screws() circle(d = m3_clear, $fn = 12);
    for (x = [-49:7:49], y = [-17, 17]) translate([x, y]) rounded([4, 30], 1.9, $fn = 8);
}
