<!-- A robot of 1.84 kg that faces along x, and stands with every joint at 0.
     The geoms of group 1 are feet. If any other touches the floor, it has fallen. -->
<mujoco model="quadruped">
  <compiler angle="radian"/>
  <option timestep="0.005"/>
  <size nconmax="40" njmax="160"/>

  <default>
    <!-- A hobby servo: 1.2 N m at most, which the damping uses up at 15 rad/s. -->
    <position kp="4" forcelimited="true" forcerange="-1.2 1.2"/>
    <joint axis="0 1 0" damping="0.08" armature="0.002"/>
    <geom contype="1" conaffinity="0" friction="1.5" solref="0.01 1"/>
    <default class="thigh">
      <geom type="capsule" fromto="0 0 0 -0.045 0 -0.085" size="0.014" mass="0.1"
            rgba="0.95 0.55 0.16 1"/>
    </default>
    <default class="shin">
      <geom type="capsule" fromto="0 0 0 0.045 0 -0.085" size="0.007" mass="0.04"
            rgba="0.42 0.47 0.55 1"/>
    </default>
    <default class="foot">
      <geom type="sphere" pos="0.045 0 -0.085" size="0.014" mass="0.02" group="1"
            rgba="0.15 0.17 0.22 1"/>
    </default>
  </default>

  <worldbody>
    <geom type="plane" size="0 0 1" conaffinity="1"/>
    <body name="torso" pos="0 0 0.185">
      <freejoint/>
      <geom type="box" size="0.17 0.08 0.022" mass="1.1" rgba="0.25 0.52 0.85 1"/>
      <geom type="box" pos="0.185 0 0.044" size="0.035 0.032 0.022" mass="0.1"
            rgba="0.55 0.76 0.98 1"/>
      <body pos="0.14 0.095 0">
        <joint name="front_left_hip"/>
        <geom class="thigh"/>
        <body pos="-0.045 0 -0.085">
          <joint name="front_left_knee"/>
          <geom class="shin"/>
          <geom class="foot"/>
        </body>
      </body>
      <body pos="0.14 -0.095 0">
        <joint name="front_right_hip"/>
        <geom class="thigh"/>
        <body pos="-0.045 0 -0.085">
          <joint name="front_right_knee"/>
          <geom class="shin"/>
          <geom class="foot"/>
        </body>
      </body>
      <body pos="-0.14 0.095 0">
        <joint name="hind_left_hip"/>
        <geom class="thigh"/>
        <body pos="-0.045 0 -0.085">
          <joint name="hind_left_knee"/>
          <geom class="shin"/>
          <geom class="foot"/>
        </body>
      </body>
      <body pos="-0.14 -0.095 0">
        <joint name="hind_right_hip"/>
        <geom class="thigh"/>
        <body pos="-0.045 0 -0.085">
          <joint name="hind_right_knee"/>
          <geom class="shin"/>
          <geom class="foot"/>
        </body>
      </body>
    </body>
  </worldbody>

  <actuator>
    <position joint="front_left_hip"/>
    <position joint="front_left_knee"/>
    <position joint="front_right_hip"/>
    <position joint="front_right_knee"/>
    <position joint="hind_left_hip"/>
    <position joint="hind_left_knee"/>
    <position joint="hind_right_hip"/>
    <position joint="hind_right_knee"/>
  </actuator>
</mujoco>
