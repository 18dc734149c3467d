package org.juggle.extender;

import java.util.List;

/** What a started bundle's descriptors gave: its services, and what was wrong with the rest. */
record CoModule(List<AcceleratedService> services, List<String> problems) {}
