# The regions of an xc7z020. Each is whole clock-region rows high, and keeps clear of the clock spine, of the
# configuration column with the ICAP, and of the columns paired with them. The static design has the middle.
# The footprints in the board files are these columns.

# 19,200 LUTs
create_pblock r01
add_cells_to_pblock [get_pblocks r01] [get_cells system/r01]
resize_pblock [get_pblocks r01] -add {SLICE_X82Y0:SLICE_X113Y149 DSP48_X3Y0:DSP48_X4Y59}
resize_pblock [get_pblocks r01] -add {RAMB18_X4Y0:RAMB18_X5Y59 RAMB36_X4Y0:RAMB36_X5Y29}
set_property SNAPPING_MODE ON [get_pblocks r01]
set_property RESET_AFTER_RECONFIG true [get_pblocks r01]

# 9,600 LUTs
create_pblock r2
add_cells_to_pblock [get_pblocks r2] [get_cells system/r2]
resize_pblock [get_pblocks r2] -add {SLICE_X0Y0:SLICE_X47Y49 DSP48_X0Y0:DSP48_X2Y19}
resize_pblock [get_pblocks r2] -add {RAMB18_X0Y0:RAMB18_X2Y19 RAMB36_X0Y0:RAMB36_X2Y9}
set_property SNAPPING_MODE ON [get_pblocks r2]
set_property RESET_AFTER_RECONFIG true [get_pblocks r2]

# 8,000 LUTs
create_pblock r3
add_cells_to_pblock [get_pblocks r3] [get_cells system/r3]
resize_pblock [get_pblocks r3] -add {SLICE_X28Y50:SLICE_X47Y149 DSP48_X2Y20:DSP48_X2Y59}
resize_pblock [get_pblocks r3] -add {RAMB18_X2Y20:RAMB18_X2Y59 RAMB36_X2Y10:RAMB36_X2Y29}
set_property SNAPPING_MODE ON [get_pblocks r3]
set_property RESET_AFTER_RECONFIG true [get_pblocks r3]
