# Stands in for Vivado: tclsh vivado.tcl SCRIPT ARGS... Each command is recorded in calls.txt, and refused where
# UG909 does not allow it. A checkpoint holds the design's state. Bitstreams are copied from the current folder.
# The environment's TOO_SLOW and UNVERIFIED each name a core and the region where it fails.
# TOO_SLOW's paths take 10.25 ns. SLOW_STATIC is how long the static design's own take, and EARLY breaks a hold time.
# A core has 550 LUTs for each letter of its module's name.

# Vivado has Tcl 8.5.
rename lmap each
rename try {}
namespace ensemble configure dict -map [dict remove [namespace ensemble configure dict -map] map]

set design {}
set sources {}
set log [open calls.txt a]

proc command {name arguments body} {
    proc $name args "
        puts \$::log \"$name \[each word \$args {file tail \$word}\]\"
        flush \$::log
        apply {{$arguments} {upvar #0 design design; $body}} {*}\$args"
}

proc require {condition message} {
    if {![uplevel 1 [list expr $condition]]} {error "stand-in: $message"}
}

proc option {arguments name} {lindex $arguments [lsearch -exact $arguments $name]+1}

proc contents {path} {
    set file [open $path]
    set text [read $file]
    close $file
    return $text
}

proc fails {variable state} {
    if {![info exists ::env($variable)]} {return 0}
    lassign $::env($variable) core region
    expr {[dict get $state cells system/$region] eq "${core}_core"}
}

foreach reader {read_verilog read_vhdl read_mem} {
    command $reader {args} {
        foreach file [lindex $args end] {append ::sources [contents $file]}
    }
}
foreach recorded {create_project create_ip} {command $recorded {args} {}}
command read_xdc {args} {
    set file [lindex $args end 0]
    if {$design eq {}} {regexp {create_clock .*-period (\S+)} [contents $file] -> ::constrained} else {source $file}
}
command synth_design {args} {
    set top [option $args -top]
    require {$design eq {} && [string match "*module $top *" $::sources]} "no module $top"
    if {[regexp {JUGGLE_CORE=(\w+)} $args -> top]} {require {[string match "*module $top *" $::sources]} "no module $top"}
    set design [dict create top $top stage synthesized locked 0 cells {} partitions {} pblocks {}]
    dict set design period $::constrained
    dict set design alone [expr {"out_of_context" in $args}]
    if {$top eq "zynq_top"} {
        foreach {- name} [regexp -all -inline {juggle_region (\w+) \(} $::sources] {
            dict set design cells system/$name {}
        }
    }
}
command write_checkpoint {force path} {
    set file [open $path w]
    puts $file $design
    close $file
}
command open_checkpoint {path} {
    require {$design eq {}} "a design is open"
    set design [contents $path]
}
command close_project {} {
    set design {}
    set ::sources {}
}
command read_checkpoint {- cell path} {
    require {[dict get $design cells $cell] eq {}} "$cell is no black box"
    require {[dict get [contents $path] alone]} "$path is not out of context"
    require {[dict get [contents $path] period] == [dict get $design period]} "$path is for another clock"
    dict set design cells $cell [dict get [contents $path] top]
    dict set design stage synthesized
}
command update_design {- cell how} {
    require {$how eq "-black_box" ? [dict get $design stage] eq "routed" : [dict get $design cells $cell] eq {}} $how
    dict set design cells $cell [expr {$how eq "-black_box" ? {} : {buffers}}]
}
command lock_design {- level} {
    require {$level eq "routing" && [join [dict values [dict get $design cells]] {}] eq {}} "a core would be locked"
    dict set design locked 1
}
command opt_design {} {
    dict for {cell core} [dict get $design cells] {
        require {$core ne {}} "$cell is a black box"
        require {$cell in [dict get $design partitions] && $cell in [dict get $design pblocks]} "$cell is no partition"
    }
    dict set design stage optimized
}
command place_design {} {
    require {[dict get $design stage] eq "optimized"} "not optimized"
    dict set design stage placed
}
command phys_opt_design {} {require {[dict get $design stage] eq "placed"} "not placed"}
command route_design {} {
    require {[dict get $design stage] eq "placed"} "not placed"
    dict set design stage routed
}
command pr_verify {first other} {
    require {[dict get [contents $first] stage] eq "routed" && [dict get [contents $other] stage] eq "routed"} "unrouted"
    require {[dict get [contents $other] locked] && ![fails UNVERIFIED [contents $other]]} "the static designs differ"
}
command write_bitstream {args} {
    require {[dict get $design stage] eq "routed" && {} ni [dict values [dict get $design cells]]} "not routed"
    set path [lindex $args end]
    if {"-cell" in $args} {
        file copy -force [file tail [option $args -cell]].bit $path
    } else {
        file copy -force full.bit $path
        if {"-bin_file" in $args} {file copy -force full.bin [file rootname $path].bin}
    }
}
command set_property {name value object} {
    if {$name eq "HD.RECONFIGURABLE"} {dict lappend design partitions $object}
}
command add_cells_to_pblock {pblock cell} {dict lappend design pblocks $cell}
command create_pblock {name} {}
command resize_pblock {args} {}
command report_timing_summary {args} {}

proc get_pblocks {name} {return $name}
proc get_timing_paths {check args} {return $check}
proc get_property {name check} {
    if {$check eq "-hold"} {return [expr {[fails EARLY $::design] ? -0.125 : 0.05}]}
    set longest [expr {[info exists ::env(SLOW_STATIC)] ? $::env(SLOW_STATIC) : 8.5}]
    expr {[dict get $::design period] - ([fails TOO_SLOW $::design] ? max($longest, 10.25) : $longest)}
}
proc get_cells {args} {
    if {"-filter" in $args} {return [lrepeat [expr {550 * [string length [dict get $::design top]]}] lut]}
    require {[dict exists $::design cells {*}$args]} "no cell $args"
    return $args
}

set argv [lassign $argv script]
source $script
