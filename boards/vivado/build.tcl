# The flow for the PYNQ-Z1 and Z2. Vivado has not run it; docs/bring-up.md tells what has been checked.
#
#   vivado -mode batch -source build.tcl -tclargs all|cores OUT JUGGLE CO-MODULE...
#
# "all" builds and locks a new static design first; "cores" uses the one in OUT. JUGGLE is bin/juggle.
# Each co-module's partials go to its src/main/resources/boards/pynq-z1, from where its build packs them.
# JUGGLE_MHZ in the environment gives a new static design a clock below 100 MHz.
# After a failure, the same command goes on from where that one stopped.
# Vivado has Tcl 8.5, so these files use nothing newer.

set here [file dirname [file normalize [info script]]]
set root [file dirname [file dirname $here]]
set board pynq-z1
set part xc7z020clg400-1
# Each region's slots. It is the cell system/NAME.
set regions {r01 2 r2 1 r3 1}
# As regions.xdc draws them.
set region_luts {r01 19200 r2 9600 r3 8000}

source $here/files.tcl
source $here/clock.tcl
source $here/steps.tcl

# Returns a dict from each core's name to its co-module and slots.
proc find_cores {modules} {
    set cores {}
    foreach module $modules {
        set manifests [manifests_of $module]
        if {[dict size $manifests] == 0} {
            error "there is no core in $module/src/main/verilog"
        }
        dict for {name manifest} $manifests {
            if {[dict exists $cores $name]} {
                error "two cores are named $name"
            }
            set slots [dict get $manifest slots]
            if {[llength [regions_for $slots]] == 0} {
                error "$name needs $slots slots, and no region has as many"
            }
            dict set cores $name [dict create module $module slots $slots manifest $manifest]
        }
    }
    return $cores
}

proc regions_for {slots} {
    return [dict keys [dict filter $::regions script {region size} {expr {$size >= $slots}}]]
}

# The static design's routing is fixed around these, so each region gets the largest core that fits with ease.
proc first_occupants {cores} {
    set sizes {}
    dict for {name core} $cores {
        lappend sizes [list $name [dict get $core luts]]
    }
    set occupants {}
    foreach size [lsort -index 1 -integer $sizes] {
        set name [lindex $size 0]
        foreach region [regions_for [dict get $cores $name slots]] {
            if {[lindex $size 1] <= 0.75 * [dict get $::region_luts $region]} {
                dict set occupants $region $name
            }
        }
    }
    if {[dict size $occupants] != [dict size $::regions]} {
        error "the static design needs a core for each region, so a small one that takes a single slot"
    }
    return $occupants
}

# Where they go, whether or not they are there.
proc partials_of {name module} {
    set paths {}
    foreach region [dict keys $::regions] {
        lappend paths $module/src/main/resources/boards/$::board/${name}_$region.bit
    }
    return $paths
}

# Returns how many partials it wrote. Each region is built on its own, so a core too large for one still gets the others.
proc build_core {name core out juggle left_out_variable} {
    upvar $left_out_variable left_out
    set folder [dict get $core module]/src/main/resources/boards/$::board
    file delete {*}[partials_of $name [dict get $core module]]
    set inputs [list [dict get $core sources] [read_file $out/$::board.board]]
    set written 0
    foreach region [regions_for [dict get $core slots]] {
        set partial $out/work/${name}_$region.bit
        if {[catch {
            step ${name}_$region $inputs [list $partial] $out/work {build_partial $name $region $partial $out/work}
        } problem]} {
            catch {close_project}
            lappend left_out "$name in $region: $problem"
        } else {
            run_program $juggle stamp --static $out/juggle.bit $partial
            file mkdir $folder
            file copy -force $partial $folder
            incr written
        }
    }
    return $written
}

proc main {mode out juggle args} {
    set work $out/work
    file mkdir $work
    set cores [find_cores $args]
    if {$mode ni {all cores}} {
        error "the first argument is all or cores"
    }
    if {$mode eq "cores" && ![file exists $out/$::board.board]} {
        error "there is no static design in $out; run ./juggle vivado without arguments first"
    }

    set ::period [choose_period $mode $out/$::board.board]
    puts stderr "building for [megahertz_of $::period] MHz"
    try_tools $juggle $args $work

    # A static design from before the memory port has partitions without its pins.
    set has_memory [expr {$mode eq "all" || [file exists $work/memory_port]}]
    set left_out {}
    set homeless {}
    dict for {name core} $cores {
        set module [dict get $core module]
        set manifest [dict get $core manifest]
        set sources [list $::period $has_memory $manifest [contents_of {*}[source_folders $module]]]
        if {[catch {
            step $name.core $sources [list $work/$name.core.dcp] $work {synthesize_core $name $manifest $has_memory $work}
        } result]} {
            catch {close_project}
            lappend left_out "$name: $result"
            lappend homeless $name
            dict unset cores $name
            file delete {*}[partials_of $name $module]
        } else {
            dict set cores $name luts $result
            dict set cores $name sources $sources
        }
    }
    if {$mode eq "all"} {
        # The board file is written last, and so marks a static design that is whole.
        file delete $out/$::board.board
        set inputs [list $::period [contents_of $::root/rtl/common $::root/rtl/static $::here]]
        set build_id [step static $inputs [list $out/juggle.bit $work/locked.dcp] $work {
            build_static [first_occupants $cores] [clock seconds] $out $work
        }]
        write_file $work/memory_port {}
        write_board_files $build_id $out $juggle
    }

    dict for {name core} $cores {
        if {[build_core $name $core $out $juggle left_out] == 0} {
            lappend homeless $name
        }
    }
    foreach line $left_out {
        puts stderr "left out: $line"
    }
    advise_on_clock
    if {[llength $homeless] != 0} {
        error "no region has a partial of [join $homeless {, }]"
    }
    file delete -force $work/done
}

main {*}$argv
