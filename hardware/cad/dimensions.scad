// Every size that is worth changing, in millimetres. Run the hardware tests after a change.
// The origin is on the table under the lens. The players sit towards -y, and the mast is at +y.

/* Printing */
wall = 3;
fit = 0.25;             // play on each side of a part that slides into another
m2_pilot = 1.7;         // screws cut their own thread in a pilot hole
m3_pilot = 2.6;
m3_clear = 3.4;

/* Tray */
floor_size = [200, 150];
floor_radius = 10;
rim_height = 35;        // above the felt
felt = 1;

/* Mast and lamp */
lens_height = 250;      // above the felt
mast_size = [32, 22];
mast_length = 210;
grip = 30;              // how far the mast goes into each socket
lamp_size = [180, 130];
lamp_depth = 24;
diffuser = 0.8;

/* Display stand */
tilt = 25;
chin = 85;              // from the screen's centre down to the table
foot = 115;
case_size = [122, 84];
case_depth = 40;        // takes the Active Cooler, and jumper wires on the header

/* Pucks */
puck_diameter = 60;
puck_height = 34;
button_hole = 16.3;
led_hole = 10.2;

/* Camera Module 3 */
camera_board = [25, 24, 1.1];
camera_holes = [21, 12.5];
camera_hole_inset = 2;  // from the edge opposite the ribbon
lens_inset = 14.4;      // from the same edge
lens_block = [10.8, 10.8, 7.7];
field_of_view = [66, 41];
picture_size = [2304, 1296];

/* Touch Display 2, 7-inch, and the Pi on its back */
display_glass = [189.32, 120.24];
display_depth = 15;
display_holes = [140, 70.7];
display_hole_play = 4;  // they are off-centre, so the stand has slots
pi_board = [85, 56, 1.6];
pi_lift = 6;            // above the display's case holes, at most

/* What follows from those */
floor_z = wall + felt;
lens_z = floor_z + lens_height;
lamp_top = lens_z + diffuser + lamp_depth;
mast_y = floor_size.y / 2 + wall + fit + mast_size.y / 2;
mast_bottom = 30;
mast_top = mast_bottom + mast_length;
cable_window_z = 185;
camera_posts = lamp_depth + diffuser - lens_block.z - camera_board.z;
ribbon_slot_y = lens_inset - camera_board.y - 5;
stand_plate = 4;

$fn = 32;
