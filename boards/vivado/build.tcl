# The flow for the PYNQ-Z1 and Z2. Vivado has not run it; docs/bring-up.md tells what has been checked.
#
#   vivado -mode batch -source build.tcl -tclargs all|cores OUT JUGGLE CO-MODULE...
#
# "all" builds and locks a new static design first; "cores" uses the one in OUT. JUGGLE is bin/juggle.
# Each co-module's partials go to its src/main/resources/boards/pynq-z1, from where its build packs them.
# Vivado has Tcl 8.5, so these files use nothing newer.

set here [file dirname [file normalize [info script]]]
set root [file dirname [file dirname $here]]
set board pynq-z1
set part xc7z020clg400-1
# Each region's slots. It is the cell system/NAME.
set regions {r01 2 r2 1 r3 1}

source $here/files.tcl
source $here/steps.tcl

# Returns a dict from each core's name to its co-module and slots.
proc find_cores {modules} {
    set cores {}
    foreach module $modules {
        set files [lsort [glob -nocomplain -directory $module/src/main/verilog *_core.v]]
        if {[llength $files] == 0} {
            error "there is no core in $module/src/main/verilog"
        }
        foreach file $files {
            set name [regsub {_core\.v$} [file tail $file] {}]
            if {[dict exists $cores $name]} {
                error "two cores are named $name"
            }
            if {![regexp -line {^// slots: *(\d+)} [read_file $file] -> slots]} {
                set slots 1
            }
            if {[llength [regions_for $slots]] == 0} {
                error "$name needs $slots slots, and no region has as many"
            }
            dict set cores $name [dict create module $module slots $slots]
        }
    }
    return $cores
}

proc regions_for {slots} {
    return [dict keys [dict filter $::regions script {region size} {expr {$size >= $slots}}]]
}

# The static design's routing is fixed around these, so each region gets the largest core that it can take.
proc first_occupants {cores} {
    set sizes {}
    dict for {name core} $cores {
        lappend sizes [list $name [dict get $core luts]]
    }
    set occupants {}
    foreach size [lsort -index 1 -integer $sizes] {
        set name [lindex $size 0]
        foreach region [regions_for [dict get $cores $name slots]] {
            dict set occupants $region $name
        }
    }
    if {[dict size $occupants] != [dict size $::regions]} {
        error "the static design needs a core for each region, so one that takes a single slot"
    }
    return $occupants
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

    dict for {name core} $cores {
        dict set cores $name luts [synthesize_core $name [dict get $core module] $work]
    }
    if {$mode eq "all"} {
        # The board file is written last, and so marks a static design that is whole.
        file delete $out/$::board.board
        set build_id [clock seconds]
        build_static [first_occupants $cores] $build_id $out $work
        write_board_files $build_id $out $juggle
    }

    set failed {}
    dict for {name core} $cores {
        set folder [dict get $core module]/src/main/resources/boards/$::board
        foreach region [dict keys $::regions] {
            file delete $folder/${name}_$region.bit
        }
        # Each region on its own, so that a core too large for one still gets the others.
        foreach region [regions_for [dict get $core slots]] {
            set partial $work/${name}_$region.bit
            if {[catch {build_partial $name $region $partial $work} problem]} {
                catch {close_project}
                lappend failed "$name in $region: $problem"
                continue
            }
            run_program $juggle stamp --static $out/juggle.bit $partial
            file mkdir $folder
            file rename -force $partial $folder
        }
    }
    if {[llength $failed] != 0} {
        error "these partials are missing:\n[join $failed \n]"
    }
}

main {*}$argv
