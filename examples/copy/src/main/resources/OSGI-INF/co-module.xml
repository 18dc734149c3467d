<?xml version="1.0" encoding="UTF-8"?>
<co-module xmlns="http://flowsgi.inf.ethz.ch/comodules">
  <accelerated-services>
    <accelerated-service interface="org.juggle.examples.copy.Copy" name="copy" repeatable="true">
      <java-service>org.juggle.examples.copy.CopyInJava</java-service>
      <fpga-service>
        <driver>org.juggle.examples.copy.CopyDriver</driver>
        <bitstream>copy_r*.bit</bitstream>
      </fpga-service>
    </accelerated-service>
  </accelerated-services>
</co-module>
